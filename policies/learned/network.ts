// Runs one of the shipped networks on plain arrays.
import { createSession, Tensor } from "../onnx/model.ts";

export { Tensor };

/** Each output has its numbers in one list, by rows. */
export type Network = (inputs: Record<string, Tensor>) => Promise<Record<string, number[]>>;

export function floats(values: readonly number[] | readonly (readonly number[])[]): Tensor {
  const [first] = values;
  const shape = typeof first === "number" ? [values.length] : [values.length, first.length];
  return new Tensor("float32", Float32Array.from(values.flat()), shape);
}

export async function openNetwork(path: string): Promise<Network> {
  const session = await createSession(path, "cpu");
  return async (inputs) => {
    const outputs = Object.entries(await session.run(inputs));
    return Object.fromEntries(outputs.map(([name, { data }]) => [name, [...(data as Float32Array)]]));
  };
}
