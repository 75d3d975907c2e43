// A row's `key`: all that it takes to judge an answer, packed into a string, so that any trainer can pass it along.
import { gunzipSync, gzipSync } from "node:zlib";
import type { Coordinates } from "../../../policies/vlm/coordinates.ts";
import type { Letter } from "../../../policies/vlm/questions.ts";
import {
  FROM_STORED,
  renameKeys,
  sceneFromStored,
  sceneToStore,
  TO_STORED,
} from "../../../results/store/format/projection.ts";
import { storedScene } from "../../../results/store/format/scene.ts";
import { InputError } from "../../../sim/errors.ts";
import type { PlanKey } from "../plans/judge.ts";

export type Key =
  /** `side` is the picture's. A chat example's also says how its prompt asks for boxes. */
  | ({ kind: "grounded-plans"; side: number; coordinates?: Coordinates } & PlanKey)
  | { kind: "causal"; answer: Letter }
  /** The subtask is done if the count is `needed` or more. */
  | { kind: "verification"; label: boolean; needed: number };

/** Far more than a scene takes, even with meshes. */
const MAX_BYTES = 200e6;

export function packKey(key: Key): string {
  const stored =
    "scene" in key
      ? { ...renameKeys(key, TO_STORED), scene: storedScene.parse(sceneToStore(key.scene)) }
      : key;
  return gzipSync(JSON.stringify(stored)).toString("base64");
}

export function unpackKey(packed: string): Key {
  try {
    const key = JSON.parse(
      gunzipSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_BYTES }).toString(),
    );
    if (key.kind === "grounded-plans")
      return { ...renameKeys(key, FROM_STORED), scene: sceneFromStored(key.scene) } as Key;
    if (["causal", "verification"].includes(key.kind)) return key;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new InputError("a row's key is missing or damaged. Pass the column `key` on as the export wrote it");
}
