import { basename, resolve } from "node:path";
import { AGENT_PREFIX } from "../../../policies/agents/spec.ts";
import { DEFAULT_PRESET, ownPreset, presetName } from "../../../policies/remote/preset.ts";
import { withoutKeys } from "../../../policies/secrets.ts";
import { activeRoles, type Role } from "../../../policies/system/spec.ts";
import { formatSeeds } from "../../../results/seeds.ts";
import { sceneToStore } from "../../../results/store/format/projection.ts";
import { storedObjects, storedScene } from "../../../results/store/format/scene.ts";
import { FORMATS } from "../../../results/store/format/versions.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { assemble } from "../../../scenes/placement/assemble.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { defaultStepLimit } from "../../../scenes/step-limit.ts";
import { isBuiltIn } from "../../../scenes/task/built-in.ts";
import type { Task } from "../../../scenes/task/task.ts";
import { sha256 } from "../../../sim/sha256.ts";
import { VERSIONS } from "../../versions.ts";
import type { Job } from "../../workers/job.ts";
import { type CheckedOptions, RUN_ONLY, withPaths } from "./options.ts";
import type { Selection } from "./selection.ts";
import { setupLabel } from "./setup-label.ts";
import { storedVlm } from "./vlm.ts";

/** Hashes the task's contents and the geometry that they resolve to, but not the file's path or formatting. */
export const hashTask = (task: Task, scene: Scene = assemble(task, 0).scene): string =>
  task.imported?.asset ??
  sha256(JSON.stringify([storedObjects.parse(task.objects), storedScene.parse(sceneToStore(scene))]));

/** Options that apply to one invocation and are not stored. A queue's address may also contain a password. */
const NOT_KEPT: readonly string[] = ["out", "workers", "queue", "name", "expectHash", ...RUN_ONLY];

/** The options to store, so that the run can be repeated from any folder and with other environment variables. */
function repeatable(given: CheckedOptions, { vlm }: Job): CheckedOptions {
  const options: CheckedOptions = Object.fromEntries(
    Object.entries(given).filter(([key]) => !NOT_KEPT.includes(key)),
  );
  return withPaths({ ...withoutKeys(options), ...storedVlm(vlm).options }, (path) => resolve(path));
}

export function describeRun(
  options: CheckedOptions,
  job: Job,
  { tasks, seeds, plan }: Selection,
  { name, hashes, fingerprints }: Pick<Manifest, "hashes" | "fingerprints"> & { name: string },
): Manifest {
  const { system, renderer, model, server, vlm, controlHz, maxSteps } = job;
  const { preset } = options;
  const active = activeRoles(system);
  const nameOf = (role: Role): string => {
    const { type, path, address, builtIn } = system[role];
    if (type === "agent") return AGENT_PREFIX + (path ? basename(path) : (builtIn ?? address));
    return !active.includes(role) ? "none" : path && type !== "learned" ? basename(path) : (address ?? type);
  };
  return {
    formatVersion: FORMATS.manifest.version,
    createdAt: new Date().toISOString(),
    settings: {
      name,
      seeds: formatSeeds(seeds),
      perturbations: plan.perturbations.join(),
      instruction: job.instruction,
      policy: nameOf("policy"),
      planner: nameOf("planner"),
      grounding: nameOf("grounding"),
      switching: nameOf("switching"),
      verifier: nameOf("verifier"),
      prompt: system.prompt,
      clockSteps: nameOf("switching") === "clock" ? system.clockSteps : null,
      lookAhead: system.lookAhead,
      ...storedVlm(vlm).settings,
      preset:
        server && (preset || !job.checkpoint)
          ? presetName(preset ?? ownPreset(server.address.protocol) ?? DEFAULT_PRESET)
          : null,
      renderer,
      provider: model?.provider ?? null,
      controlHz,
      maxSteps: maxSteps ?? null,
      shard: options.shard ?? null,
    },
    tasks: tasks.map((task) => {
      const { scene } = assemble(task, 0);
      return {
        id: task.id,
        family: task.family,
        hash: hashTask(task, scene),
        stepLimit: maxSteps ?? defaultStepLimit(scene, controlHz),
        setup: setupLabel(task, scene),
        starts: task.imported?.starts,
        explicit: task.explicit ?? task.instruction,
        implicit: task.implicit,
        file: isBuiltIn(task) || task.imported ? undefined : resolve(task.source.replace(/:\d+$/, "")),
      };
    }),
    hashes,
    versions: VERSIONS,
    fingerprints,
    environment: { node: process.version, platform: process.platform, arch: process.arch },
    options: repeatable(options, job),
  };
}
