// The large, shared parts of scenes: meshes, textures and imported physics models. Each is a file named by its hash. Loading
// a task or importing a suite stores them in the user's cache, and a run folder keeps copies of those that its records need.
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { writeAtomically } from "./atomic.ts";
import { COMMAND } from "./command-name.ts";
import { InputError } from "./errors.ts";
import { sha256 } from "./sha256.ts";

export const ASSET_HASH = /^[0-9a-f]{64}$/;
export const ASSETS = "assets";

export const cacheFolder = (): string =>
  resolve(
    process.env.TABLELOOP_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tableloop"),
  );

const runFolders = new Set<string>();

/** Lets this thread read the assets that a run folder holds. */
export const findAssetsIn = (runFolder: string): void => void runFolders.add(resolve(runFolder));

/** The asset's bytes, if this cache or run folder has it undamaged. */
export function assetIn(folder: string, hash: string): Buffer | undefined {
  if (!ASSET_HASH.test(hash)) return undefined;
  const path = join(folder, ASSETS, hash);
  // Reading a pipe or a device would never end.
  const bytes = existsSync(path) && statSync(path).isFile() ? readFileSync(path) : undefined;
  return bytes && sha256(bytes) === hash ? bytes : undefined;
}

/** Returns its hash. A damaged copy is overwritten. */
export function storeAsset(bytes: Uint8Array, folder = cacheFolder()): string {
  const hash = sha256(bytes);
  if (assetIn(folder, hash)) return hash;
  mkdirSync(join(folder, ASSETS), { recursive: true });
  // Containers that share a cache can have the same process id.
  writeAtomically(join(folder, ASSETS, hash), bytes, `.${randomUUID()}`);
  return hash;
}

export function readAsset(hash: string): Buffer {
  for (const folder of [cacheFolder(), ...runFolders]) {
    const bytes = assetIn(folder, hash);
    if (bytes) return bytes;
  }
  throw new InputError(
    `a file of a scene is missing or damaged (${join(ASSETS, hash)}). Resume the run or, if the scene is imported, import its suite on this machine: ${COMMAND} import libero --suite SUITE --python PYTHON`,
  );
}

export const storeJsonAsset = (value: object): string => storeAsset(Buffer.from(JSON.stringify(value)));

const wrongAsset = (hash: string): InputError =>
  new InputError(`a file of an imported scene holds something else (${join(ASSETS, hash)})`);

export function readJsonAsset<Value>(hash: string): Value {
  const text = readAsset(hash).toString();
  try {
    return JSON.parse(text);
  } catch {
    throw wrongAsset(hash);
  }
}

/** The model, the look, and then the look's meshes and textures. Callers make paths of them, so each must be a hash. */
export function assetsOf({ model, look }: { model: string; look: string }): string[] {
  const assets = readJsonAsset<{ assets?: unknown } | null>(look)?.assets;
  const isHash = (name: unknown): boolean => typeof name === "string" && ASSET_HASH.test(name);
  if (!Array.isArray(assets) || !assets.every(isHash)) throw wrongAsset(look);
  return [model, look, ...assets];
}
