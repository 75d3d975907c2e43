// Loads the records of an episode.
import { useEffect, useState } from "preact/hooks";
import { loadGraph } from "../../../../sim/render/textured/graph.ts";
import { assetsIn, withAssets } from "../../../store/format/assets.ts";
import type { Episode, Source } from "../../data.ts";
import { episodeScript, type Role } from "../../html.ts";
import { type Replay, unpackReplay } from "../../replay.ts";
import type { Graph } from "./drawing.ts";
import { LookGraph } from "./look-graph.ts";
import { assetOf, keptByHash, MissingFile, unpacked } from "./scripts.ts";

/** One run's part in an episode. A flipped episode has two. */
export interface Side {
  role: Role;
  source: Source;
  episode: Episode;
}

/** The record, with what draws it, or why there is none. */
export type Loaded =
  { record: Replay; graph: Graph; problem?: never } | { record?: never; graph?: never; problem: string };

export const DAMAGED = "This episode's record is missing or damaged. Its command below runs it again.";

const cornersOf = keptByHash(async (hash) => (await assetOf(hash)).text());

async function load({ role, episode }: Side): Promise<Loaded> {
  if (episode.outcome === "error")
    return { problem: "This episode ended in an error, so it has no record. Resume the run to retry it." };
  if (episode.unreadable) return { problem: DAMAGED };
  try {
    const json = await (await unpacked(episodeScript(role, episode.name))).text();
    const assets = new Map<string, string>();
    for (const hash of assetsIn(json)) assets.set(hash, await cornersOf(hash));
    const record = unpackReplay(JSON.parse(withAssets(json, (hash) => assets.get(hash) ?? "")));
    const { world } = record.scene;
    const graph = await (world.imported
      ? LookGraph.load(world, world.imported.look)
      : loadGraph(world, assetOf));
    return { record, graph };
  } catch (thrown) {
    return { problem: thrown instanceof MissingFile ? thrown.message : DAMAGED };
  }
}

/** Undefined until every side has loaded. */
export function useRecords(sides: readonly Side[]): Loaded[] | undefined {
  const [loaded, setLoaded] = useState<Loaded[]>();
  useEffect(() => {
    Promise.all(sides.map(load)).then(setLoaded);
  }, [sides]);
  return loaded;
}
