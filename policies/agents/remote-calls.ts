// An arm's calls as Python makes them: a name and arguments in JSON. harness/python/tableloop/arm.py is the other end.
import type { Observation, Size } from "../../scenes/observation.ts";
import { AgentFault } from "../../sim/errors.ts";
import { Tensor } from "../remote/msgpack.ts";
import { EpisodeEnded } from "./arm.ts";

export interface RemoteCall {
  name: string;
  arguments: unknown[];
  /** For a camera, the step of the observation that it is read from. */
  step?: number;
}

export type RemoteAnswer = { result: unknown } | { refused: string } | { ended: true };

type AnyArm = { observation: Observation; cameras: readonly string[] };

async function resultOf(arm: AnyArm, { name, arguments: sent, step }: RemoteCall): Promise<unknown> {
  // Python's None leaves a size to its default.
  const given = sent.map((value, i) => (i > 0 ? (value ?? undefined) : value));
  if (step !== undefined && step !== arm.observation.step)
    throw new AgentFault(
      `this observation is of step ${step}, and the arm has moved since. Read arm.observation again`,
    );
  const [camera, size] = given as [string, Size];
  switch (name) {
    case "observation": {
      const { step, instruction, robot } = arm.observation;
      return { step, instruction, robot, cameras: arm.cameras };
    }
    case "calibration":
      return arm.observation.calibration(camera, size);
    case "image": {
      const { data, width, height } = await arm.observation.image(camera, size);
      return new Tensor(data, [height, width, 3]);
    }
    case "depth": {
      const { data, width, height } = await arm.observation.depth(camera, size);
      return new Tensor(data, [height, width]);
    }
    default:
      return Reflect.apply(Reflect.get(arm, name), arm, given);
  }
}

export async function answerCall(arm: AnyArm, call: RemoteCall): Promise<RemoteAnswer> {
  try {
    return { result: (await resultOf(arm, call)) ?? null };
  } catch (thrown) {
    if (thrown instanceof EpisodeEnded) return { ended: true };
    if (thrown instanceof AgentFault) return { refused: thrown.message };
    throw thrown;
  }
}
