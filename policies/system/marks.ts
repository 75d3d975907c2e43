// Whether a policy takes marks. One that does cannot act without a plan and a grounding.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { decodeModel } from "../onnx/files.ts";
import { type Preset, showsMarks } from "../remote/preset.ts";
import type { PartSpec } from "./spec.ts";

const READ_EXPORT = `
const { parentPort, workerData } = require("node:worker_threads");
process.on("unhandledRejection", () => undefined);
import(workerData).then(
  (module) => parentPort.postMessage((module.marks ?? module.default?.marks) !== false),
  () => parentPort.postMessage(true),
);`;

/**
 * In a thread of its own, since this one would keep the module, and miss later edits. One that cannot be loaded counts
 * as taking marks here: the run's first worker reports why.
 */
async function moduleTakesMarks(path: string): Promise<boolean> {
  const workerData = pathToFileURL(path).href;
  const options = { eval: true, workerData, execArgv: [], stdout: true, stderr: true };
  const worker = new Worker(READ_EXPORT, options);
  const [answer] = await Promise.race([once(worker, "message"), once(worker, "exit")]).catch(() => [true]);
  await worker.terminate();
  return answer !== false;
}

/** `preset` is a server's. */
export async function takesMarks({ type, path }: PartSpec, preset?: Preset): Promise<boolean> {
  if (preset) return showsMarks(preset);
  if (type === "module" && path) return moduleTakesMarks(path);
  if (type === "onnx" && path)
    return (await decodeModel(path))?.graph?.input?.some(({ name }) => name === "prompt") ?? false;
  return true;
}
