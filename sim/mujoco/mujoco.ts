// Loads MuJoCo, and converts between its arrays and our types.
import { setFlagsFromString } from "node:v8";
import type { MainModule } from "@mujoco/mujoco";
import type { Quat, Vec3 } from "../pose.ts";

/** MuJoCo is built of many tiny functions, and runs a tenth faster so. Later versions of V8 inline unasked. No result depends on it. */
const INLINING = "--experimental-wasm-inlining --wasm-inlining-budget=30000 --wasm-inlining-max-size=3000";

let loading: Promise<void> | undefined;
let loaded: MainModule | undefined;

/** A thread must await this before it opens an imported scene. */
export function loadMujoco(): Promise<void> {
  loading ??= import("@mujoco/mujoco").then(async ({ default: load }) => {
    if (process.versions.v8.startsWith("11.")) setFlagsFromString(INLINING);
    // Its warnings must not mix with the results on stdout.
    loaded = await load({ print: console.error });
  });
  return loading;
}

/** Loads it if any of these tasks or worlds is imported. */
export async function loadEngines(needs: readonly { imported?: object }[]): Promise<void> {
  if (needs.some(({ imported }) => imported)) await loadMujoco();
}

export function mujoco(): MainModule {
  if (!loaded) throw new Error("an imported scene was opened before loadMujoco");
  return loaded;
}

let heap = { doubles: new Float64Array(), ints: new Int32Array() };

/** All of MuJoCo's memory, given any view of it. */
export function heapOf({ buffer }: Uint8Array): typeof heap {
  if (heap.ints.length === 0)
    heap = { doubles: new Float64Array(buffer as ArrayBuffer), ints: new Int32Array(buffer as ArrayBuffer) };
  return heap;
}

export const vectorAt = (array: ArrayLike<number>, index: number): Vec3 => [
  array[3 * index],
  array[3 * index + 1],
  array[3 * index + 2],
];

/** MuJoCo's quaternions have w first. */
export const quaternionAt = (array: ArrayLike<number>, index: number): Quat => [
  array[4 * index + 1],
  array[4 * index + 2],
  array[4 * index + 3],
  array[4 * index],
];
