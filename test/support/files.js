import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const root = mkdtempSync(join(tmpdir(), "tableloop-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(root, "case-"));

export function newFile(name, content, folder = newFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
