// An ONNX model as a verifier. It runs on the CPU, and its graph names what it gets.
import { AgentFault, InputError, suggest } from "../../sim/errors.ts";
import { CAMERA_NAMES } from "../../sim/spec.ts";
import type { Phase, Verification, Verifier } from "../parts.ts";
import { drawPrompt } from "../prompt.ts";
import { type Port, readInput } from "./contract.ts";
import { causeOf, createSession, portOf, Tensor } from "./model.ts";
import { toPlanes } from "./policy.ts";

const INPUT_NAMES = [...CAMERA_NAMES, "prompt", "crosshair", "subgoal"];
const OUTPUTS = ["count", "done"];
const MARKED = new Map<string, Phase>([
  ["crosshair", "reach"],
  ["prompt", "deliver"],
]);

export interface OnnxVerifier extends Verifier {
  needsMarks: boolean;
  /** The cameras whose unmarked images it reads. */
  cameras: string[];
}

function feederOf(port: Port): (question: Verification) => Promise<Tensor> {
  // Any other input with the four axes of an image is taken for a task's own camera.
  if (!INPUT_NAMES.includes(port.name) && port.shape.length !== 4)
    throw new InputError(`unknown input "${port.name}". ${suggest(port.name, INPUT_NAMES)}`);
  if (port.name === "subgoal") {
    if (port.type !== "string" || port.shape.length !== 1)
      throw new InputError('input "subgoal" should be string [N]');
    return async ({ subgoal }) => new Tensor("string", [subgoal.sentence], [1]);
  }
  const phase = MARKED.get(port.name);
  const input = readInput(port, phase && "prompt");
  return async ({ observation, marks }) => {
    const image = await observation.image(
      phase ? "main" : port.name,
      "size" in input ? input.size : undefined,
    );
    if (phase && marks) drawPrompt(image, marks, phase);
    const shape = [1, ...input.shape];
    return input.form === "bytes"
      ? new Tensor("uint8", new Uint8Array(image.data), shape)
      : new Tensor("float32", toPlanes(image.data), shape);
  };
}

export async function openVerifier(path: string): Promise<OnnxVerifier> {
  try {
    const session = await createSession(path, "cpu");
    const feeders = session.inputMetadata.map(portOf).map((port) => [port.name, feederOf(port)] as const);
    const output = OUTPUTS.find((name) => session.outputNames.includes(name));
    if (!output)
      throw new InputError(
        `a verifier's output is named "count" or "done", but this has: ${session.outputNames.join(", ")}`,
      );
    const needsMarks = session.inputNames.some((name) => MARKED.has(name));
    return {
      needsMarks,
      cameras: session.inputNames.filter((name) => name !== "subgoal" && !MARKED.has(name)),
      perStep: output === "done",
      async count(question) {
        if (needsMarks && !question.marks) return undefined;
        const feed = await Promise.all(feeders.map(async ([name, feeder]) => [name, await feeder(question)]));
        const outputs = await session.run(Object.fromEntries(feed), [output]).catch((thrown) => {
          throw new AgentFault(`the verifier cannot be run: ${causeOf(thrown)}`);
        });
        const { data } = outputs[output];
        const count = Math.round(Number(data[0]));
        if (data.length !== 1 || !(count >= 0))
          throw new AgentFault(
            `the verifier's "${output}" should be one number from 0 up: a count or a probability, and no logit`,
          );
        return count;
      },
    };
  } catch (thrown) {
    throw new InputError(`${path}: ${causeOf(thrown)}`);
  }
}
