// Turns options into a job: fills in the defaults, and reads the files that they name.

import { join } from "node:path";
import type { RetrySettings } from "../../../policies/endpoint.ts";
import { checkpointIn } from "../../../policies/lerobot/address.ts";
import { PYTHON_POLICY, readServerAddress } from "../../../policies/remote/address.ts";
import { DEFAULT_PRESET, readPreset } from "../../../policies/remote/preset.ts";
import { partSpec, vlmRoles } from "../../../policies/system/spec.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Job } from "../../workers/job.ts";
import type { CheckedOptions } from "./options.ts";
import { agentFor, systemFor } from "./system.ts";
import { timeoutsOf } from "./timeouts.ts";
import { vlmSettings } from "./vlm.ts";

const HANG_SECONDS = 300;

export const newFolder = (prefix = ""): string =>
  join("runs", `${prefix}${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}-${process.pid}`);

/** The longest that the client waits for a silent server. The hang timeout is longer, so the client reports first. */
const longestWait = ({ timeout, greetingTimeout, retries }: RetrySettings): number =>
  (timeout + greetingTimeout) * (retries + 1);

function serverSettings(typed: string, options: CheckedOptions): Job["server"] {
  const address = readServerAddress(typed);
  return {
    address,
    preset: readPreset(
      options.preset ?? (address.name === PYTHON_POLICY ? DEFAULT_PRESET : undefined),
      address.protocol,
    ),
    ...timeoutsOf(options),
  };
}

export async function jobOf(options: CheckedOptions): Promise<Job> {
  const { renderer = "raster", instruction = "explicit", maxSteps } = options;
  const policy = options.agent
    ? agentFor(options.agent, options)
    : partSpec("policy", options.policy ?? "learned");
  const named = checkpointIn(options.policy);
  const { server, checkpoint } =
    named === undefined
      ? { server: policy.address && options.policy ? serverSettings(options.policy, options) : undefined }
      : await (await import("./checkpoint.ts")).checkpointSettings(named, options);
  if (server) policy.address = server.address.name;
  const controlHz = options.controlHz ?? server?.preset.rate ?? 20;
  const system = await systemFor(options, policy, { server, controlHz });
  const [role] = vlmRoles(system);
  const asker = role === "verifier" ? "switching" : role;
  if (role === "verifier" && !options.verifier && !options.model)
    throw new InputError(
      `--switching ${system.switching.type} needs a vision-language model or another verifier. Name one with --model or --verifier`,
    );
  const vlm =
    asker &&
    vlmSettings(options, options.agent ? `--agent ${options.agent}` : `--${asker} ${system[asker].type}`);
  return {
    system,
    server,
    checkpoint,
    vlm,
    renderer,
    instruction,
    controlHz,
    maxSteps,
    hangTimeout: options.hangTimeout ?? HANG_SECONDS + (server ? longestWait(server) : 0),
  };
}
