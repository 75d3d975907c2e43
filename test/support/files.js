import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { inject } from "vitest";

export const newFolder = () => mkdtempSync(join(inject("testFolder"), "case-"));

export function newFile(name, content, folder = newFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** The text of every file under a folder, with records unpacked. */
export const allText = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => {
      const bytes = readFileSync(join(parentPath, name));
      return String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
    })
    .join("\n");
