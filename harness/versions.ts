import { readFileSync } from "node:fs";
import { packageFile } from "../sim/package-file.ts";

const { version, dependencies } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

/** These packages affect results, so package.json pins each to an exact version. */
const PINNED = ["@dimforge/rapier3d-simd-compat", "onnxruntime-node", "pure-rand", "three"];

/** Only runs of imported tasks depend on it, so it goes into their fingerprint. */
export const MUJOCO_VERSION: string = dependencies["@mujoco/mujoco"];

export const VERSIONS: Record<string, string> = {
  tableloop: version,
  ...Object.fromEntries(PINNED.map((name) => [name, dependencies[name]])),
};
