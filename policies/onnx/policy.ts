import type { Policy, PolicyObservation } from "../parts.ts";
import type { Infer } from "./batcher.ts";
import { type ModelContract, type ModelInput, outputSize } from "./contract.ts";

/** From interleaved bytes (HWC) to channel planes (CHW) of floats from 0 to 1. */
export function toPlanes(rgb: Uint8Array): Float32Array {
  const pixels = rgb.length / 3;
  const planes = new Float32Array(rgb.length);
  for (let channel = 0; channel < 3; channel++) {
    for (let pixel = 0; pixel < pixels; pixel++)
      planes[channel * pixels + pixel] = rgb[3 * pixel + channel] / 255;
  }
  return planes;
}

async function tensorFor(
  observation: PolicyObservation,
  input: ModelInput,
): Promise<Uint8Array | Float32Array> {
  switch (input.form) {
    case "state": {
      const { hand, joints, opening, gripper } = observation.robot;
      return Float32Array.from({ ...hand, joints, opening: [opening], gripper: [gripper] }[input.name]);
    }
    case "depth":
      return (await observation.depth(input.camera, input.size)).data;
    default: {
      const { data } = await (input.name === "prompt"
        ? observation.prompt(input.size)
        : observation.image(input.camera, input.size));
      return input.form === "bytes" ? data : toPlanes(data);
    }
  }
}

/** Gives a model only the inputs that it names, and runs the whole chunk that it returns. */
export function onnxPolicy(contract: ModelContract, infer: Infer): Policy {
  const { inputs, actionSpace } = contract;
  const size = outputSize(contract);
  return {
    actionSpace,
    async act(observation) {
      const chunk = await infer(await Promise.all(inputs.map((input) => tensorFor(observation, input))));
      return Array.from({ length: chunk.length / size }, (_, i) => [
        ...chunk.subarray(i * size, (i + 1) * size),
      ]);
    },
  };
}
