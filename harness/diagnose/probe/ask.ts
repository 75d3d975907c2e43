// Queries a policy once, and records what was sent and received.
import { withDirective } from "../../../policies/agent.ts";
import type { Policy, PolicyObservation } from "../../../policies/parts.ts";
import type { Listener } from "../../../policies/remote/policy.ts";
import type { Image } from "../../../sim/camera.ts";
import { AgentFault } from "../../../sim/errors.ts";
import { type Action, actionFault } from "../../../sim/robot/action-spaces.ts";
import type { ProbeInput } from "./scripted-episode.ts";

/** One input that the policy was given. */
export type Sent = { key: string } & (
  | { image: Image }
  | { plain: string | number | boolean }
  | { values: number[]; shape: number[] }
);

export interface Answer {
  /** In the simulator's units. */
  actions: Action[];
  /** The actions before a preset's scale, clip and signs, including steps of the chunk that would not be executed. */
  raw: number[][];
  keys: string[];
  dtype: string;
  milliseconds: number;
}

/** An in-process policy is sent nothing, so this records the images that it reads from the observation. */
function watched(observation: PolicyObservation, sent: Sent[]): PolicyObservation {
  const noted = (key: string, image: Image): Image => {
    sent.push({ key, image: structuredClone(image) });
    return image;
  };
  return {
    ...observation,
    image: (camera, size) => observation.image(camera, size).then((image) => noted(camera, image)),
    prompt: (size) => observation.prompt(size).then((image) => noted("prompt", image)),
    depth: (camera, size) =>
      observation.depth(camera, size).then((depth) => {
        sent.push({ key: `${camera}_depth`, values: [...depth.data], shape: [depth.height, depth.width] });
        return depth;
      }),
  };
}

/** Queries a fresh policy, so that earlier queries cannot affect the answer. `sent` is filled even if it fails. */
export async function ask(
  newPolicy: (listener: Listener) => Policy,
  { observation, directive }: ProbeInput,
  sent: Sent[] = [],
): Promise<Answer> {
  let started = performance.now();
  let reply: Pick<Answer, "raw" | "keys" | "dtype"> | undefined;
  const policy = newPolicy({
    sent({ images, others }) {
      sent.length = 0;
      for (const [key, { data, shape }] of Object.entries(images))
        sent.push({ key, image: { height: shape[0], width: shape[1], data: Uint8Array.from(data) } });
      for (const [key, value] of Object.entries(others))
        sent.push(
          typeof value !== "object"
            ? { key, plain: value }
            : { key, values: [...value.data], shape: value.shape },
        );
      started = performance.now();
    },
    received(keys, { values, shape, dtype }) {
      const width = shape[shape.length - 1];
      const raw = Array.from({ length: values.length / width }, (_, i) =>
        values.slice(i * width, (i + 1) * width),
      );
      reply = { raw, keys, dtype };
    },
  });
  try {
    const actions = await policy.act(watched(withDirective(observation, directive), sent));
    const milliseconds = performance.now() - started;
    if (actions.length === 0) throw new AgentFault("the policy returned no action");
    const fault = actions
      .map((action) => actionFault(policy.actionSpace, observation.robot.joints.length, action))
      .find(Boolean);
    if (fault) throw new AgentFault(fault);
    return {
      actions,
      milliseconds,
      ...(reply ?? { raw: actions.map((action) => [...action]), keys: [], dtype: "numbers" }),
    };
  } finally {
    policy.close?.();
  }
}
