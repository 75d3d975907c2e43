// Turns options into a job: fills in the defaults, and reads the files that they name.
import { join } from "node:path";
import type { Patience } from "../../policies/endpoint.ts";
import { readServerAddress } from "../../policies/remote/address.ts";
import { readPreset, showsMarks } from "../../policies/remote/preset.ts";
import { partSpec, type SystemSpec, vlmRoles } from "../../policies/system/spec.ts";
import { InputError } from "../../sim/errors.ts";
import type { Job } from "../workers/job.ts";
import type { CheckedOptions } from "./options.ts";
import { patienceOf } from "./patience.ts";
import { vlmSettings } from "./vlm.ts";

/** The share of the default step limit that a subgoal has. */
const CLOCK_SECONDS = 10;
const HANG_SECONDS = 300;

/** A new folder's path under runs/. */
export const newFolder = (prefix = ""): string =>
  join("runs", `${prefix}${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}-${process.pid}`);

/** A server that is silent is the client's to report. */
const longestWait = ({ timeout, greetingTimeout, retries }: Patience): number =>
  (timeout + greetingTimeout) * (retries + 1);

function serverSettings(typed: string, options: CheckedOptions): Job["server"] {
  const address = readServerAddress(typed);
  return {
    address,
    preset: readPreset(options.preset, address.protocol),
    ...patienceOf(options),
  };
}

export function jobOf(options: CheckedOptions): Job {
  const { renderer = "raster", instruction = "explicit", maxSteps } = options;
  const policy = partSpec("policy", options.policy ?? "learned");
  const server = policy.address ? serverSettings(policy.address, options) : undefined;
  const controlHz = options.controlHz ?? server?.preset.rate ?? 20;
  const system: SystemSpec = {
    policy,
    planner: partSpec("planner", options.planner ?? "oracle"),
    grounding: partSpec("grounding", options.grounding ?? "oracle"),
    switching: partSpec("switching", options.switching ?? "oracle"),
    verifier: partSpec("verifier", options.verifier ?? "vlm"),
    prompt: options.prompt ?? (server && !showsMarks(server.preset) ? "blank" : "marks"),
    clockSteps: options.clockSteps ?? CLOCK_SECONDS * controlHz,
    lookAhead: Boolean(options.lookAhead) && options.planner?.toLowerCase() !== "none",
  };
  if (system.grounding.type === "joint" && system.planner.type === "oracle" && system.prompt === "marks")
    throw new InputError(
      "--grounding joint takes the marks from the plan, so it needs --planner vlm, vlm-next or a module",
    );
  const [role] = vlmRoles(system);
  const asker = role === "verifier" ? "switching" : role;
  if (role === "verifier" && !options.verifier && !options.model)
    throw new InputError(
      `--switching ${system.switching.type} needs a vision-language model or another verifier. Name one with --model, or use --verifier learned`,
    );
  const vlm = asker && vlmSettings(options, `--${asker} ${system[asker].type}`);
  return {
    system,
    server,
    vlm,
    renderer,
    instruction,
    controlHz,
    maxSteps,
    hangTimeout: options.hangTimeout ?? HANG_SECONDS + (server ? longestWait(server) : 0),
  };
}
