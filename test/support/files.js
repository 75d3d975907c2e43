import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll } from "vitest";

const root = mkdtempSync(join(tmpdir(), "tableloop-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(root, "case-"));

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
