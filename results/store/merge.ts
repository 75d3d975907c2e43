// Checks that several runs are parts of one run, and builds its manifest.
import { InputError } from "../../sim/errors.ts";
import { compare, keyOf, nameOf } from "../record.ts";
import { formatSeeds, MAX_EPISODES, parseSeeds } from "../seeds.ts";
import { systemOf } from "../system.ts";
import { differences, listFirstFew, type Manifest } from "./manifest.ts";
import { episodeCount, episodesOf, planOf } from "./plan.ts";
import type { StoredRun } from "./run-folder.ts";

const withSeeds = (manifest: Manifest, seeds: string): Manifest => ({
  ...manifest,
  settings: { ...manifest.settings, seeds, shard: null },
  options: { ...manifest.options, seeds, shard: undefined },
});

const named = ({ folder, manifest: { settings } }: StoredRun): string =>
  `${folder} (${settings.shard ? `shard ${settings.shard}` : `seeds ${settings.seeds}`})`;

/** Lists the missing shards, for each combination of shard count and seeds among the parts. */
function missingShards(parts: readonly StoredRun[]): string[] {
  const shardings = new Map<string, Set<string>>();
  for (const { manifest } of parts) {
    const { seeds, shard } = manifest.settings;
    const sharding = `${shard?.split("/")[1]} ${seeds}`;
    if (shard) shardings.set(sharding, (shardings.get(sharding) ?? new Set<string>()).add(shard));
  }
  return [...shardings].flatMap(([sharding, present]) => {
    const [count, seeds] = sharding.split(" ");
    return Array.from({ length: Number(count) }, (_, i) => `${i + 1}/${count}`)
      .filter((shard) => !present.has(shard))
      .map((shard) => (shardings.size > 1 ? `${shard} of seeds ${seeds}` : shard));
  });
}

/**
 * The parts may be shards or runs on different seeds, and each episode must be in exactly one. Giving a `name` confirms
 * that parts with different names tested the same system.
 */
export function mergedManifest(parts: readonly StoredRun[], name?: string): Manifest {
  const [first] = parts.toSorted((a, b) => compare(a.manifest.createdAt, b.manifest.createdAt));
  const owners = new Map<string, StoredRun>();
  for (const part of parts) {
    const found = differences(withSeeds(first.manifest, ""), withSeeds(part.manifest, ""));
    if (found.length > 0)
      throw new InputError(
        `${part.folder} is not part of the same run as ${first.folder}: ${listFirstFew(found)}`,
      );
    const [was, now] = [first, part].map(({ manifest }) => systemOf(manifest).name);
    if (was !== now && name === undefined)
      throw new InputError(
        `${first.folder} tested ${was}, and ${part.folder} tested ${now}. If these are one system, merge them with --name NAME`,
      );
    for (const key of episodesOf(planOf(part.manifest))) {
      const owner = owners.get(keyOf(key));
      if (owner)
        throw new InputError(
          `${named(owner)} and ${named(part)} overlap: both have ${nameOf(key)}. Give each shard once`,
        );
      owners.set(keyOf(key), part);
    }
    if (owners.size > MAX_EPISODES)
      throw new InputError(`together they are over the limit of ${MAX_EPISODES} episodes in a run`);
  }
  const seeds = [...new Set(parts.map(({ manifest }) => manifest.settings.seeds))];
  const merged = withSeeds(first.manifest, formatSeeds(parseSeeds(seeds.join())));
  if (owners.size < episodeCount(planOf(merged)))
    throw new InputError(
      `these shards are missing: ${listFirstFew(missingShards(parts), ", ")}. Run them, and merge all together`,
    );
  const unfinished = parts.flatMap((part) => {
    const planned = episodeCount(planOf(part.manifest));
    return part.results.length < planned
      ? `${named(part)} has ${part.results.length} of its ${planned} episodes`
      : [];
  });
  if (unfinished.length > 0)
    throw new InputError(`${listFirstFew(unfinished)}. Resume that, and merge again`);
  return { ...merged, settings: { ...merged.settings, name: name ?? merged.settings.name } };
}
