// A dataset's rows, drawn from records with no physics and no marks on the pictures.

import { type EpisodeRecord, keyOfScene } from "../../../results/record.ts";
import { episodeName } from "../../../results/store/records.ts";
import { observe } from "../../../scenes/observation.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { handledFor, isPlacement, type Scene } from "../../../scenes/scene.ts";
import { toPng } from "../../../sim/png.ts";
import { Rasteriser } from "../../../sim/render/raster/rasteriser.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import { CAMERA_NAMES } from "../../../sim/spec.ts";
import { BENCHMARK, type CONFIGS } from "../datasets/columns.ts";
import { legibility, nearestFirst } from "../datasets/legibility.ts";
import { marksOf } from "../datasets/marks.ts";
import type { Row } from "../datasets/parquet.ts";
import { View } from "../datasets/view.ts";
import type { Question } from "./moments.ts";

/** What a record does not know of its run. */
export interface Provenance {
  family: string;
  /** The system that ran. */
  arm: string;
  /** Of the task and the episode. */
  digest: string;
  /** The task's own, and whether the episode was given the implicit one. */
  instructions: { explicit?: string; implicit?: string; saidImplicit: boolean };
}

export const idOf = (scene: Scene, { digest }: Provenance): string =>
  `${episodeName(keyOfScene(scene))}_${digest.slice(0, 8)}`;

function planColumns({
  goals,
  objects,
  order,
}: Scene): Record<"subtasks" | "n_goals" | "ordered" | "revisits" | "distractors" | "objects", unknown> {
  const puts = goals.filter(isPlacement);
  const used = new Set(
    goals.flatMap((goal) => [
      ...goal.objects,
      ...handledFor(goal),
      "destination" in goal && goal.destination,
    ]),
  );
  return {
    subtasks: goals.map(({ sentence }) => sentence),
    n_goals: goals.length,
    ordered: order !== "any",
    revisits: puts.some(
      (goal) => puts.filter((other) => other.objects[0] === goal.objects[0]).length > goal.objects.length,
    ),
    distractors: objects.filter((_, i) => !used.has(i)).map(({ label }) => label),
    objects: objects.map(({ label }) => label),
  };
}

export class EpisodeRows {
  readonly #record: EpisodeRecord;
  readonly #provenance: Provenance;
  readonly #renderer: Renderer;
  readonly #rasteriser: Rasteriser;
  readonly #side: number;

  constructor(record: EpisodeRecord, provenance: Provenance, renderer: Renderer, side: number) {
    this.#record = record;
    this.#provenance = provenance;
    this.#renderer = renderer;
    this.#rasteriser = renderer instanceof Rasteriser ? renderer : new Rasteriser(record.scene.world);
    this.#side = side;
  }

  #scaled(numbers: readonly number[] | undefined): number[] | undefined {
    return numbers?.map((value) => (value * this.#side) / REFERENCE_SIDE);
  }

  #view(step: number): View {
    return new View(this.#record.scene, this.#record.steps[step], this.#rasteriser);
  }

  async scene(step = 0, view = this.#view(step)): Promise<Row<typeof CONFIGS.decomposition>> {
    const { scene, steps } = this.#record;
    const observation = observe(scene, step, steps[step], this.#renderer);
    const [main, wrist] = await Promise.all(
      CAMERA_NAMES.map(async (camera) => toPng(await observation.image(camera, this.#side))),
    );
    return {
      id: idOf(scene, this.#provenance),
      benchmark: BENCHMARK,
      scene: scene.task,
      instruction: scene.instruction,
      ...planColumns(scene),
      family: this.#provenance.family,
      image_main: main,
      image_wrist: wrist,
      seed: scene.seed,
      perturbation: scene.perturbation.name,
      boxes: scene.objects.map((_, object) => this.#scaled(view.visibility(object, "main").box)),
    };
  }

  async state({ step, goal: index, tag }: Question): Promise<Row<typeof CONFIGS.subtask_states>> {
    const { scene, steps } = this.#record;

    const { verdicts, robot } = steps[step];
    const view = this.#view(step);
    const shared = await this.scene(step, view);
    const goal = scene.goals[index];
    const [nearest] = nearestFirst(scene, steps[step], goal);
    const [object, destination] = [nearest, "destination" in goal ? goal.destination : undefined].map(
      (object) =>
        typeof object === "number"
          ? {
              box: this.#scaled(view.visibility(object, "main").box),
              share: Math.max(...CAMERA_NAMES.map((camera) => view.visibility(object, camera).share)),
            }
          : undefined,
    );
    const marks = marksOf(this.#record, step, index);
    return {
      ...shared,
      id: `${shared.id}_${step}_${index}`,
      step,
      num_steps: steps.length - 1,
      achieved: verdicts.map(({ achieved }) => achieved),
      query_idx: index,
      label: verdicts[index].achieved,
      tags: robot.grasping ? [tag, "held"] : [tag],
      arm: this.#provenance.arm,
      source: shared.id,
      reasons: verdicts.map(({ reason }) => reason),
      margins: verdicts.map(({ margin }) => margin),
      visible: verdicts.map((_, i) => legibility(scene, steps[step], view, i) === "legible"),
      object_box: object?.box,
      destination_box: destination?.box,
      object_visibility: object?.share,
      destination_visibility: destination?.share,
      mark_point: this.#scaled(marks.point),
      mark_box: this.#scaled(marks.box),
    };
  }
}
