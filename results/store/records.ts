// Reads and writes episode records, and the mesh assets that they share.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGzip, gunzipSync, gzipSync } from "node:zlib";
import { findAssetsIn } from "../../sim/assets.ts";
import { writeAtomically } from "../../sim/atomic.ts";
import { InputError, messageOf } from "../../sim/errors.ts";
import { sha256 } from "../../sim/sha256.ts";
import { type EpisodeKey, type EpisodeRecord, endDigest, startDigest } from "../record.ts";
import { type AssetReference, assetsIn, withAssets } from "./format/assets.ts";
import { recordFromStored, recordToStore } from "./format/projection.ts";
import { storedRecord } from "./format/record.ts";
import { stepsFrom, stepsJson, withoutSteps } from "./format/steps.ts";
import { FORMATS, upgraded } from "./format/versions.ts";
import { cachedAssetsIn, intactAssets, keepImportedAssets } from "./imported-assets.ts";

export const RECORDS = "records";
export const ASSETS = "assets";

/** A record as gzipped JSON, with each asset that it refers to, also gzipped and keyed by hash. */
export interface PackedRecord {
  bytes: Uint8Array;
  assets: Record<string, Uint8Array>;
  /** The hashes of stored meshes, textures and imported models. They are too large to travel with each record, so they are copied from the cache. */
  cached?: string[];
}

/** A name that is safe on any file system. An id that had to be altered gets a hash suffix to avoid collisions. */
export function safeName(task: string): string {
  const safe = task
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, "-")
    .replace(/^-+/, "");
  return safe === task ? safe : `${safe}_${sha256(task).slice(0, 8)}`;
}

export const episodeName = ({ task, seed, perturbation = "none" }: EpisodeKey): string =>
  `${safeName(task)}_${seed}${perturbation === "none" ? "" : `_${perturbation}`}`;

export const recordPath = (folder: string, key: EpisodeKey): string =>
  join(folder, RECORDS, `${episodeName(key)}.json.gz`);

const assetPath = (folder: string, hash: string): string => join(folder, ASSETS, `${hash}.json.gz`);
const unpacked = (bytes: Uint8Array): string => gunzipSync(bytes).toString();

/** Also returns the episode's digest, which is a hash of the same stored steps. */
export async function packRecord(record: EpisodeRecord): Promise<PackedRecord & { digest: string }> {
  const stored = storedRecord.parse({
    ...recordToStore({ ...record, steps: [] }),
    formatVersion: FORMATS.record.version,
  });
  const assets: PackedRecord["assets"] = {};
  for (const { shape } of stored.scene.world.bodies.flatMap(({ visuals }) => visuals)) {
    if (shape.type !== "mesh") continue;
    const json = JSON.stringify(shape.corners);
    const reference: AssetReference = { asset: sha256(json) };
    assets[reference.asset] ??= gzipSync(json);
    Object.assign(shape, { corners: reference });
  }
  // The steps have their place among the keys, but are turned into JSON apart.
  const { formatVersion, scene, controlHz, oracleParts, actionSpace, steps: _, ...outcome } = stored;
  const before = JSON.stringify({ formatVersion, scene, controlHz, oracleParts, actionSpace });
  const hash = startDigest();
  function* pieces(): Generator<string> {
    yield `${before.slice(0, -1)},"steps":`;
    for (const piece of stepsJson(record.steps)) {
      hash.update(piece);
      yield piece;
    }
    yield `,${JSON.stringify(outcome).slice(1)}`;
  }
  const bytes = await pipeline(pieces, createGzip(), buffer);
  return { bytes, assets, cached: cachedAssetsIn(before), digest: endDigest(hash, record) };
}

/** Writes the assets first, so that a stored record never lacks them. A damaged asset is overwritten. */
export function writeRecord(
  folder: string,
  key: EpisodeKey,
  { bytes, assets, cached = [] }: PackedRecord,
): void {
  keepImportedAssets(folder, cached);
  for (const [hash, asset] of Object.entries(assets)) {
    const path = assetPath(folder, hash);
    if (existsSync(path) && readFileSync(path).equals(asset)) continue;
    mkdirSync(join(folder, ASSETS), { recursive: true });
    writeAtomically(path, asset);
  }
  writeAtomically(recordPath(folder, key), bytes);
}

/** The packed record and its JSON, if it and its assets are there and their checksums hold. */
export async function intactRecord(
  folder: string,
  key: EpisodeKey,
): Promise<(PackedRecord & { json: string }) | undefined> {
  try {
    const packed: PackedRecord = { bytes: await readFile(recordPath(folder, key)), assets: {} };
    const json = unpacked(packed.bytes);
    for (const hash of assetsIn(json)) {
      packed.assets[hash] = await readFile(assetPath(folder, hash));
      if (sha256(unpacked(packed.assets[hash])) !== hash) return undefined;
    }
    packed.cached = intactAssets(folder, json);
    return packed.cached && json.length > 0 ? { ...packed, json } : undefined;
  } catch (thrown) {
    const { code = "" } = thrown as NodeJS.ErrnoException;
    if (code === "ENOENT" || code.startsWith("Z_")) return undefined;
    throw thrown;
  }
}

export function readRecord(folder: string, key: EpisodeKey): EpisodeRecord {
  const path = recordPath(folder, key);
  try {
    const assetOf = (hash: string): string => unpacked(readFileSync(assetPath(folder, hash)));
    const { rest, lists } = withoutSteps(gunzipSync(readFileSync(path)));
    const stored = upgraded(FORMATS.record, JSON.parse(withAssets(rest, assetOf)), path);
    const { data } = storedRecord.safeParse({ ...stored, steps: [] });
    const steps = stepsFrom(lists ?? [stored.steps]);
    if (!data || !steps?.length) throw new Error("it holds something else");
    findAssetsIn(folder);
    return { ...recordFromStored(data), steps };
  } catch (thrown) {
    if (thrown instanceof InputError) throw thrown;
    throw new InputError(
      `${path}: the record is missing or damaged (${messageOf(thrown)}). Resume the run, and that episode runs again`,
    );
  }
}
