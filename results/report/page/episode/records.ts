// A page on disk may not fetch, so a record comes as a script.
import { useEffect, useState } from "preact/hooks";
import type { EpisodeRecord } from "../../../record.ts";
import { assetsIn, withAssets } from "../../../store/format/assets.ts";
import { recordFromStored } from "../../../store/format/projection.ts";
import type { Episode, Source } from "../../data.ts";
import { assetScript, episodeScript, type Role } from "../../html.ts";

/** One run's part in an episode. A flipped episode has two. */
export interface Side {
  role: Role;
  source: Source;
  episode: Episode;
}

/** The record, or why there is none. */
export type Loaded = { record: EpisodeRecord; problem?: never } | { record?: never; problem: string };

export const DAMAGED = "This episode's record is missing or damaged. Its command below runs it again.";

const arrived: Record<string, string> = {};
window.tableloopRecords = arrived;

function textOf(path: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.onload = script.onerror = (): void => {
      resolve(arrived[path]);
      delete arrived[path];
      script.remove();
    };
    script.src = path;
    document.head.append(script);
  });
}

class MissingFile extends Error {}

async function jsonOf(path: string): Promise<string> {
  const text = await textOf(path);
  if (text === undefined) throw new MissingFile(`The report's folder lacks ${path}. Copy the whole folder.`);
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Both sides of a flipped episode ask for the same ones at once. */
const loadedAssets = new Map<string, Promise<string>>();

function assetOf(hash: string): Promise<string> {
  const json = loadedAssets.get(hash) ?? jsonOf(assetScript(hash));
  loadedAssets.set(hash, json);
  return json;
}

async function load({ role, episode }: Side): Promise<Loaded> {
  if (episode.outcome === "error")
    return { problem: "This episode ended in an error, so it has no record. Resume the run to retry it." };
  if (episode.unreadable) return { problem: DAMAGED };
  try {
    const json = await jsonOf(episodeScript(role, episode.name));
    const assets = new Map<string, string>();
    for (const hash of assetsIn(json)) assets.set(hash, await assetOf(hash));
    const record = recordFromStored(JSON.parse(withAssets(json, (hash) => assets.get(hash) ?? "")));
    return record.scene.world && record.steps.length > 0 ? { record } : { problem: DAMAGED };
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
