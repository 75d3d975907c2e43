// The episodes that an export reads, in an order that does not depend on how the runs were named or listed.
import type { Provenance } from "../../results/datasets/rows.ts";
import { byKey, type EpisodeResult, keyOf } from "../../results/record.ts";
import type { Manifest } from "../../results/store/manifest.ts";
import { readManifest, readResults } from "../../results/store/run-folder.ts";
import { summarise } from "../../results/summary.ts";
import { InputError } from "../../sim/errors.ts";

export interface Source {
  folder: string;
  key: EpisodeResult;
  provenance: Provenance;
  controlHz: number;
}

export interface Sources {
  /** One that several runs have is there once. */
  episodes: Source[];
  /** For a card. */
  runs: { digest: string; arm: string; tasks: number; seeds: string; perturbations: string }[];
}

/** Of a server, only the protocol: its address is no one else's business. */
const armOf = ({ policy, planner, grounding, switching }: Manifest["settings"]): string =>
  Object.entries({ policy: policy.split("://")[0], planner, grounding, switching })
    .map((entry) => entry.join("="))
    .join(" ");

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

export function readSources(folders: readonly string[]): Sources {
  const read = folders
    .map((folder) => {
      const { settings, tasks } = readManifest(folder);
      const results = readResults(folder);
      const { seeds, perturbations, controlHz } = settings;
      const run = {
        digest: summarise([], results).digest,
        arm: armOf(settings),
        tasks: tasks.length,
        seeds,
        perturbations,
      };
      const families = new Map(tasks.map(({ id, family }) => [id, family]));
      const episodes = results.flatMap((key): Source[] => {
        const provenance = { family: families.get(key.task) ?? "", arm: run.arm, digest: key.digest ?? "" };
        return key.outcome === "error" ? [] : [{ folder, key, provenance, controlHz }];
      });
      return { run, episodes, id: JSON.stringify(run) };
    })
    .sort((a, b) => compare(a.id, b.id));
  const distinct = new Map(
    read.flatMap(({ episodes }) => episodes).map((each) => [keyOf(each.key) + each.key.digest, each]),
  );
  if (distinct.size === 0) throw new InputError("the runs have no finished episode");
  return {
    episodes: [...distinct.values()].sort(
      (a, b) => byKey(a.key, b.key) || compare(a.provenance.digest, b.provenance.digest),
    ),
    runs: [...new Map(read.map(({ id, run }) => [id, run])).values()],
  };
}
