// Hashes a module or a model, with its imports or its external weights.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { SHIPPED } from "../learned/files.ts";
import { modelFiles } from "../onnx/files.ts";
import { type ModuleSources, moduleSources } from "./module-sources.ts";

export interface FileIdentity extends Pick<ModuleSources, "reachesOutside"> {
  hash: string;
}

export async function hashFiles(files: readonly string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const file of files) for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

export async function identifyFile(path: string): Promise<FileIdentity> {
  const { files, reachesOutside }: ModuleSources =
    extname(path).toLowerCase() === ".onnx" ? { files: await modelFiles(path) } : await moduleSources(path);
  // The shipped planner sees through the detector.
  const seenThrough = path === SHIPPED.planner ? [SHIPPED.grounding] : [];
  return { hash: await hashFiles([...files, ...seenThrough]), reachesOutside };
}
