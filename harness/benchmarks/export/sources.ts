// The episodes that an export reads, in an order that does not depend on how the runs were named or listed.

import { byKey, compare, type EpisodeResult, keyOf } from "../../../results/record.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { episodeCount, planOf } from "../../../results/store/plan.ts";
import { readRun } from "../../../results/store/run-folder.ts";
import { digestOfRun } from "../../../results/summary.ts";
import { type SystemLabel, systemOf } from "../../../results/system.ts";
import { InputError } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import type { Observer } from "../../observer.ts";
import type { Provenance } from "../datasets/origin.ts";

export interface Source {
  folder: string;
  key: EpisodeResult;
  provenance: Provenance;
  /** The task's hash covers the instruction, which an episode's digest does not. */
  taskHash: string;
  imported: boolean;
}

export interface Sources {
  /** An episode that is in several runs is listed once. */
  episodes: Source[];
  /** What the dataset's card says of each run. */
  runs: (SystemLabel & {
    digest: string;
    arm: string;
    tasks: number;
    seeds: string;
    perturbations: string;
    instruction: string;
  })[];
}

/** Keeps only the protocol of a policy server, since a dataset may be published. */
const withoutAddress = (settings: Manifest["settings"]): Manifest["settings"] => ({
  ...settings,
  policy: settings.policy.split("://")[0],
});

const armOf = ({ policy, planner, grounding, switching, model }: Manifest["settings"]): string =>
  Object.entries({ policy, planner, grounding, switching, ...(model && { model }) })
    .map((entry) => entry.join("="))
    .join(" ");

export function readSources(folders: readonly string[], observer: Observer): Sources {
  const read = folders
    .map((folder) => {
      const { manifest, results } = readRun(folder);
      const { tasks } = manifest;
      const settings = withoutAddress(manifest.settings);
      const { seeds, perturbations, instruction } = settings;
      const run = {
        ...systemOf({ ...manifest, settings }),
        digest: digestOfRun(results),
        arm: armOf(settings),
        tasks: tasks.length,
        seeds,
        perturbations,
        instruction,
      };
      const byId = new Map(tasks.map((task) => [task.id, task]));
      const episodes = results.flatMap((key): Source[] => {
        const { family = "", hash: taskHash = "", explicit, implicit, starts } = byId.get(key.task) ?? {};
        const instructions = { explicit, implicit, saidImplicit: instruction === "implicit" };
        const provenance = { family, instructions, arm: run.arm, digest: sha256(taskHash + key.digest) };
        return key.outcome === "error"
          ? []
          : [{ folder, key, provenance, taskHash, imported: starts !== undefined }];
      });
      const planned = episodeCount(planOf(manifest));
      if (episodes.length < planned)
        observer.onNote?.(`${folder} has finished only ${episodes.length} of its ${planned} episodes`);
      return { folder, fingerprints: manifest.fingerprints, run, episodes, id: JSON.stringify(run) };
    })
    .sort((a, b) => compare(a.id, b.id));
  for (const key of ["rules", "predicates"]) {
    const [first, ...others] = read.filter(({ fingerprints }) => key === "rules" || key in fingerprints);
    const other = others.find(({ fingerprints }) => fingerprints[key] !== first.fingerprints[key]);
    if (other)
      throw new InputError(
        `${first.folder} and ${other.folder} were labelled by other goal rules, so one state could have both labels in the dataset. Export them apart, or make the older run again`,
      );
  }
  const distinct = new Map(
    read.flatMap(({ episodes }) => episodes).map((each) => [keyOf(each.key) + each.provenance.digest, each]),
  );
  if (distinct.size === 0) throw new InputError("the runs have no finished episode");
  return {
    episodes: [...distinct.values()].sort(
      (a, b) => byKey(a.key, b.key) || compare(a.provenance.digest, b.provenance.digest),
    ),
    runs: [...new Map(read.map(({ id, run }) => [id, run])).values()],
  };
}
