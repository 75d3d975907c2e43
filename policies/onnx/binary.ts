// Importing this throws where ONNX Runtime has no binary, as on Intel Macs. Its own error is a missing module's stack.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "../../sim/errors.ts";

const root = dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json"));

/** Where the package keeps its libraries for this machine. */
export const BINARY_FOLDER = join(root, "bin/napi-v6", process.platform, process.arch);

if (!existsSync(BINARY_FOLDER))
  throw new InputError(
    `ONNX Runtime has no binary for this machine (${process.platform} ${process.arch}), so .onnx files cannot run here, and the shipped "learned" parts are such files. All else works: try --policy scripted, or a module or a policy server, with --planner oracle if it takes marks. On a Mac with Apple silicon, use Node for arm64`,
  );
