// A page on disk may not fetch, so each record and asset comes as a script.
import { assetScript } from "../../html.ts";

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

export class MissingFile extends Error {}

export async function unpacked(path: string): Promise<Response> {
  const text = await textOf(path);
  if (text === undefined) throw new MissingFile(`The report's folder lacks ${path}. Copy the whole folder.`);
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

/** The name comes from a run folder. Any other than a hash could lead out of the report, to a script of that folder's. */
export async function assetOf(hash: string): Promise<Response> {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Error("an asset's name is no hash");
  return unpacked(assetScript(hash));
}

/** Loads each asset once. Episodes share them, and both sides of a flipped one ask for the same ones at once. */
export function keptByHash<Value>(load: (hash: string) => Promise<Value>): typeof load {
  const kept = new Map<string, Promise<Value>>();
  return (hash) => {
    const value = kept.get(hash) ?? load(hash);
    kept.set(hash, value);
    return value;
  };
}
