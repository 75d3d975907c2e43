// Keeps what was made of a mesh in the user's cache, under the hash of the file and of how it is read.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assetIn, cacheFolder } from "../../sim/assets.ts";
import { writeAtomically } from "../../sim/atomic.ts";
import { sha256 } from "../../sim/sha256.ts";
import type { MeshFile, MeshShapes } from "./custom-kinds.ts";
import type { MeshSource } from "./mesh-formats/source.ts";

/** Raise it when the same file would give other shapes, as a new Rapier or meshoptimizer can make it. */
const VERSION = 1;

export interface PreparedMesh {
  shapes: MeshShapes;
  warnings: string[];
}

interface Entry extends PreparedMesh {
  /** The files that the mesh names, each with its hash, or null if it was missing. */
  companions: [string, string | null][];
}

const hashOf = (bytes: Uint8Array | undefined): string | null => (bytes ? sha256(bytes) : null);

/** The file is a line with the hash of the entry, then the entry. One that is missing or damaged is made again. */
function readEntry(path: string): Entry | undefined {
  try {
    const [hash, json] = readFileSync(path, "utf8").split("\n");
    return sha256(json) === hash ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

const hasAssets = ({ plain, own }: MeshShapes): boolean =>
  [plain, ...(own?.visuals ?? [])]
    .flatMap(({ shape }) => (shape.type === "stored" ? [shape.mesh, shape.texture ?? shape.mesh] : []))
    .every((hash) => assetIn(cacheFolder(), hash));

export async function cachedMesh(
  source: MeshSource,
  { format, scale, up }: MeshFile,
  prepare: () => Promise<PreparedMesh>,
): Promise<PreparedMesh> {
  const key = sha256(JSON.stringify([VERSION, sha256(source.bytes), format, scale, up]));
  const path = join(cacheFolder(), "meshes", key);
  const kept = readEntry(path);
  if (
    kept?.companions.every(([name, hash]) => hashOf(source.companion(name)) === hash) &&
    hasAssets(kept.shapes)
  )
    return kept;
  const prepared = await prepare();
  const companions: Entry["companions"] = [...source.companions].map(([name, bytes]) => [
    name,
    hashOf(bytes),
  ]);
  const json = JSON.stringify({ ...prepared, companions } satisfies Entry);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, `${sha256(json)}\n${json}`, `.${randomUUID()}`);
  } catch {
    // A cache that cannot be written only costs time.
  }
  // By way of JSON, so that the first run has the very values that later ones have.
  return JSON.parse(json);
}
