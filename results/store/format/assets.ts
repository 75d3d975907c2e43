// A mesh can outweigh a whole episode, so a run stores it once, and its records name it by hash.
// The report's page uses this too, so it needs nothing of Node.

/** What stands in a record's JSON in the place of the mesh's corners. */
export interface AssetReference {
  asset: string;
}

const REFERENCE = /\{"asset":"([0-9a-f]{64})"\}/g;

/** The hashes that a record's JSON refers to. Text within a string cannot match, as its quotes are escaped. */
export const assetsIn = (json: string): string[] => [
  ...new Set([...json.matchAll(REFERENCE)].map(([, hash]) => hash)),
];

/** The JSON with each reference replaced by the asset's own JSON. */
export const withAssets = (json: string, assetOf: (hash: string) => string): string =>
  json.replace(REFERENCE, (_, hash) => assetOf(hash));

const IMPORTED = /"imported":\{"model":"(?<model>[0-9a-f]{64})","look":"(?<look>[0-9a-f]{64})"/;

/** The hashes of the model and the look, if a record's JSON is of an imported scene. */
export const importedIn = (json: string): Record<"model" | "look", string> | undefined =>
  json.match(IMPORTED)?.groups as Record<"model" | "look", string> | undefined;

const DRAWN = /"(?:mesh|texture)":"([0-9a-f]{64})"/g;

/** The hashes of the stored meshes and the textures in the JSON of a record or a world. */
export const drawnAssetsIn = (json: string): string[] => [
  ...new Set([...json.matchAll(DRAWN)].map(([, hash]) => hash)),
];
