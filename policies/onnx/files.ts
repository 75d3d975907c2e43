// The files that make up an ONNX model.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

interface Entry {
  key: string;
  value: string;
}

/** Tensors sit in graphs, in attributes, in subgraphs and in functions, so the whole message is searched. */
function* locationsIn(message: unknown): Generator<string> {
  if (typeof message !== "object" || message === null || ArrayBuffer.isView(message)) return;
  for (const [field, value] of Object.entries(message)) {
    if (field === "externalData")
      yield* (value as Entry[]).filter(({ key }) => key === "location").map((entry) => entry.value);
    else if (!field.endsWith("Data")) yield* locationsIn(value);
  }
}

export async function decodeModel(path: string): Promise<import("onnx-proto").onnx.ModelProto | undefined> {
  const { onnx } = (await import("onnx-proto")).default;
  const bytes = await readFile(path);
  try {
    return onnx.ModelProto.decode(bytes);
  } catch {
    // ONNX Runtime says what is wrong with it.
    return undefined;
  }
}

/** A model's own file, and then each file of weights that its tensors name. */
export async function modelFiles(path: string): Promise<string[]> {
  const external = [...new Set(locationsIn(await decodeModel(path)))].sort();
  return [path, ...external.map((name) => join(dirname(path), name)).filter(existsSync)];
}
