// `--policy lerobot:PATH`: a policy server that the run starts itself, and whose files it can hash.

import { LEROBOT_PREFIX } from "../../../policies/lerobot/address.ts";
import { findCheckpoint } from "../../../policies/lerobot/checkpoint.ts";
import { doubtsAbout, presetFor } from "../../../policies/lerobot/preset.ts";
import { startPython } from "../../../policies/lerobot/python.ts";
import { trainingOf } from "../../../policies/lerobot/training.ts";
import type { ServerSettings } from "../../../policies/remote/policy.ts";
import { robotOf } from "../../../scenes/task/robot.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Job } from "../../workers/job.ts";
import type { CheckedOptions } from "./options.ts";
import { selectEpisodes } from "./selection.ts";
import { timeoutsOf } from "./timeouts.ts";

/** Python seeds each episode's policy with what it gets under this key. */
const EPISODE_KEY = "tableloop.episode";

/** The server's address has no URL until `serveCheckpoint` gives it one. */
export async function checkpointSettings(
  typed: string,
  options: CheckedOptions,
): Promise<Pick<Job, "server" | "checkpoint">> {
  const checkpoint = await findCheckpoint(typed);
  const training = await trainingOf(checkpoint);
  const [task] = (await selectEpisodes(options)).tasks;
  const preset = presetFor(training, options.preset, false, robotOf(task));
  const { scenesFile } = training;
  const doubts = doubtsAbout(training, options.preset !== undefined);
  return {
    checkpoint: { ...checkpoint, scenesFile, doubts },
    server: {
      address: { name: LEROBOT_PREFIX + checkpoint.name, protocol: "openpi", url: "" },
      preset: { ...preset, episode: { [EPISODE_KEY]: "id" }, concurrency: 1 },
      ...timeoutsOf(options),
      // Nothing starts a Python that has died again.
      retries: 0,
    },
  };
}

export interface ServedCheckpoint {
  server: ServerSettings;
  close(): Promise<void>;
}

export async function serveCheckpoint(
  { folder, name, doubts }: NonNullable<Job["checkpoint"]>,
  server: ServerSettings,
  { device = "auto", concurrency = 1 }: CheckedOptions,
  observer: Observer,
): Promise<ServedCheckpoint> {
  if (concurrency > 1)
    throw new InputError(
      "--concurrency: a LeRobot policy keeps one queue of actions, so it runs one episode at a time. For more, use --shard or --queue",
    );
  if (device === "webgpu") throw new InputError("--device webgpu is for ONNX models. Use cpu, gpu or cuda");
  for (const doubt of doubts) observer.onNote?.(doubt);
  const python = await startPython<{ url: string; device: string }>("serve", folder, device, EPISODE_KEY);
  observer.onNote?.(`Inference of ${name} in PyTorch on ${python.value.device}`);
  python.died.then((how) => how && observer.onNote?.(`The Python process that serves ${name} ${how}`));
  return {
    server: { ...server, address: { ...server.address, url: python.value.url } },
    close: python.stop,
  };
}
