// Where a dataset's row came from.
import { type EpisodeRecord, keyOfScene } from "../../../results/record.ts";
import { episodeName } from "../../../results/store/records.ts";
import type { Scene } from "../../../scenes/scene.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import { BENCHMARK, type ORIGIN } from "./columns.ts";
import type { Row } from "./parquet.ts";

/** What a record does not know of its run. */
export interface Provenance {
  family: string;
  /** The system that ran. */
  arm: string;
  /** A hash of the task and the episode. */
  digest: string;
  /** The task's own, and whether the episode was given the implicit one. */
  instructions: { explicit?: string; implicit?: string; saidImplicit: boolean };
}

/** What a worker makes rows from. `side` is that of their pictures. */
export interface RowInput {
  record: EpisodeRecord;
  provenance: Provenance;
  renderer: Renderer;
  side: number;
}

export const originColumns = (scene: Scene, { digest, family }: Provenance): Row<typeof ORIGIN> => ({
  id: `${episodeName(keyOfScene(scene))}_${digest.slice(0, 8)}`,
  benchmark: BENCHMARK,
  scene: scene.task,
  family,
  seed: scene.seed,
  perturbation: scene.perturbation.name,
});
