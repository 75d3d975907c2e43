import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { modelFiles } from "../policies/onnx/devices.ts";
import type { PartName } from "../policies/parts.ts";
import { activeParts } from "../policies/system/spec.ts";
import { FORMAT_VERSION, sha256 } from "../results/record.ts";
import type { Manifest } from "../results/store/manifest.ts";
import { assemble } from "../scenes/placement/assemble.ts";
import type { Task } from "../scenes/task/task.ts";
import { formatSeeds } from "./seeds.ts";
import type { Selection } from "./selection.ts";
import { VERSIONS } from "./versions.ts";
import type { Job } from "./workers/job.ts";

async function hashFiles(paths: string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Covers what the task says and the geometry that it resolves to, but not the file's place or layout. */
const hashTask = (task: Task): string => sha256(JSON.stringify([task.objects, assemble(task, 0).scene]));

export async function describeRun(
  job: Job,
  { tasks, seeds, perturbations }: Selection,
  fingerprints: Record<string, string>,
): Promise<Manifest> {
  const { system, renderer, model, controlHz, maxSteps } = job;
  const active = activeParts(system);
  const nameOf = (part: PartName): string => {
    const { type, path } = system[part];
    return !active.includes(part) ? "none" : path && type !== "learned" ? basename(path) : type;
  };
  const hashes: Record<string, string> = {};
  for (const part of active) {
    const { path } = system[part];
    if (path) hashes[part] = await hashFiles(modelFiles(path));
  }
  return {
    formatVersion: FORMAT_VERSION,
    createdAt: new Date().toISOString(),
    settings: {
      seeds: formatSeeds(seeds),
      perturbations: perturbations.join(),
      instruction: job.instruction,
      policy: nameOf("policy"),
      planner: nameOf("planner"),
      grounding: nameOf("grounding"),
      switching: nameOf("switching"),
      prompt: system.prompt,
      renderer,
      provider: model?.provider ?? null,
      controlHz,
      maxSteps: maxSteps ?? null,
    },
    tasks: tasks.map((task) => ({ id: task.id, family: task.family, hash: hashTask(task) })),
    hashes,
    versions: VERSIONS,
    fingerprints,
    environment: { node: process.version, platform: process.platform, arch: process.arch },
  };
}
