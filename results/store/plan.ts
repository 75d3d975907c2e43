// Which episodes a run is to have.
import type { PerturbationName } from "../../scenes/perturbations/perturbation.ts";
import { compare, type EpisodeKey } from "../record.ts";
import { parseSeeds } from "../seeds.ts";
import type { RunIdentity } from "./manifest.ts";

export const SHARD = /^[1-9]\d*\/[1-9]\d*$/;

/** A task at one seed. Its episodes, one for each perturbation, stay together in a shard and in the gate. */
export type SceneKey = Pick<EpisodeKey, "task" | "seed">;

export const sceneOf = ({ task, seed }: SceneKey): string => `${seed} ${task}`;

export interface Plan {
  /** Ordered by seed, so that an interrupted run has sampled all tasks equally. */
  scenes: SceneKey[];
  perturbations: PerturbationName[];
}

/** Returns a test of whether an index belongs to a shard such as "2/4". Without a shard, every index does. */
export function inShard(shard?: string | null): (place: number) => boolean {
  const [index, count] = (shard ?? "1/1").split("/").map(Number);
  return (place) => place % count === index - 1;
}

/** Scenes are assigned to shards round-robin, by task id and then seed, so each shard gets a share of every task. */
export function planFor(
  ids: readonly string[],
  seeds: readonly number[],
  perturbations: PerturbationName[],
  shard?: string | null,
): Plan {
  const isOwn = inShard(shard);
  const ranks = new Map(ids.toSorted(compare).map((id, rank) => [id, rank]));
  const scenes = seeds.flatMap((seed, i) =>
    ids.filter((id) => isOwn((ranks.get(id) ?? 0) * seeds.length + i)).map((task) => ({ task, seed })),
  );
  return { scenes, perturbations };
}

export const planOf = ({ tasks, settings }: RunIdentity): Plan =>
  planFor(
    tasks.map(({ id }) => id),
    parseSeeds(settings.seeds),
    settings.perturbations.split(",") as PerturbationName[],
    settings.shard,
  );

export const episodeCount = ({ scenes, perturbations }: Plan): number => scenes.length * perturbations.length;

export function* episodesOf({ scenes, perturbations }: Plan): Generator<EpisodeKey> {
  for (const scene of scenes) for (const perturbation of perturbations) yield { ...scene, perturbation };
}
