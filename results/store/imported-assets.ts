// A run folder's copies of the assets that come from the cache: those of imported scenes, stored meshes and textures.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import {
  ASSETS,
  assetIn,
  assetsOf,
  cacheFolder,
  findAssetsIn,
  readAsset,
  storeAsset,
} from "../../sim/assets.ts";
import { unlessBadInput } from "../../sim/errors.ts";
import { drawnAssetsIn, importedIn } from "./format/assets.ts";

/** The size and time that each asset had when it was found undamaged. Hashing it for each episode would be slow. */
const checkedAssets = new Map<string, string>();

function isStored(folder: string, hash: string): boolean {
  const path = resolve(folder, ASSETS, hash);
  const file = statSync(path, { throwIfNoEntry: false });
  const stamp = `${file?.size} ${file?.ctimeMs}`;
  if (checkedAssets.get(path) !== stamp && assetIn(folder, hash)) checkedAssets.set(path, stamp);
  return checkedAssets.get(path) === stamp;
}

/** Copies in those of these assets that the folder lacks, or has damaged. */
export function keepImportedAssets(folder: string, hashes: Iterable<string>): void {
  for (const hash of hashes) if (!isStored(folder, hash)) storeAsset(readAsset(hash), folder);
}

/** The hashes of all that a record's JSON needs from the cache. */
export function cachedAssetsIn(json: string): string[] {
  const imported = importedIn(json);
  return imported ? assetsOf(imported) : drawnAssetsIn(json);
}

/** The same, if each is undamaged in the folder or in the cache. */
export function intactAssets(folder: string, json: string): string[] | undefined {
  findAssetsIn(folder);
  const isAtHand = (hash: string): boolean => isStored(folder, hash) || isStored(cacheFolder(), hash);
  const hashes = unlessBadInput(
    () => cachedAssetsIn(json),
    () => undefined,
  );
  return hashes?.every(isAtHand) ? hashes : undefined;
}
