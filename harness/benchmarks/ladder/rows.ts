// The rows of LADDER's two configs, drawn from records with no physics and no marks on the pictures.

import { observe } from "../../../scenes/observation.ts";
import { handledFor, isPlacement } from "../../../scenes/scene.ts";
import { toPng } from "../../../sim/png.ts";
import { CAMERA_NAMES } from "../../../sim/spec.ts";
import type { CONFIGS } from "../datasets/columns.ts";
import { legibility, nearestFirst } from "../datasets/legibility.ts";
import { marksOf } from "../datasets/marks.ts";
import { originColumns, type RowInput } from "../datasets/origin.ts";
import { cameraPictures } from "../datasets/own-cameras.ts";
import type { Row } from "../datasets/parquet.ts";
import { toImageSide, View } from "../datasets/view.ts";
import type { Question } from "./questions.ts";

export async function decompositionRow(
  { record: { scene, steps }, provenance, renderer, side }: RowInput,
  step = 0,
  view = new View(scene, steps[step], renderer),
): Promise<Row<typeof CONFIGS.decomposition>> {
  const { goals, objects } = scene;
  const observation = observe(scene, step, steps[step], renderer);
  const [main, wrist] = await Promise.all(
    CAMERA_NAMES.map(async (camera) => toPng(await observation.image(camera, side))),
  );
  const puts = goals.filter(isPlacement);
  const used = new Set(
    goals.flatMap((goal) => [
      ...goal.objects,
      ...handledFor(goal),
      "destination" in goal && goal.destination,
    ]),
  );
  return {
    ...originColumns(scene, provenance),
    instruction: scene.instruction,
    subtasks: goals.map(({ sentence }) => sentence),
    n_goals: goals.length,
    ordered: scene.order !== "any",
    revisits: puts.some(
      (goal) => puts.filter((other) => other.objects[0] === goal.objects[0]).length > goal.objects.length,
    ),
    distractors: objects.filter((_, i) => !used.has(i)).map(({ label }) => label),
    objects: objects.map(({ label }) => label),
    image_main: main,
    image_wrist: wrist,
    ...(await cameraPictures(scene.world, observation, side)),
    boxes: objects.map((_, object) => toImageSide(view.visibility(object, "main").box, side)),
  };
}

export async function subtaskStateRow(
  input: RowInput,
  { step, goal: index, tag }: Question,
): Promise<Row<typeof CONFIGS.subtask_states>> {
  const { record, provenance, renderer, side } = input;
  const { scene, steps } = record;
  const { verdicts, robot } = steps[step];
  const view = new View(scene, steps[step], renderer);
  const shared = await decompositionRow(input, step, view);
  const goal = scene.goals[index];
  const measure = (object: number): { box?: number[]; share: number } => ({
    box: toImageSide(view.visibility(object, "main").box, side),
    share: Math.max(...CAMERA_NAMES.map((camera) => view.visibility(object, camera).share)),
  });
  const object = measure(nearestFirst(scene, steps[step], goal)[0]);
  const destination =
    "destination" in goal && goal.destination !== "table" ? measure(goal.destination) : undefined;
  const marks = marksOf(record, step, index);
  return {
    ...shared,
    id: `${shared.id}_${step}_${index}`,
    step,
    num_steps: steps.length - 1,
    achieved: verdicts.map(({ achieved }) => achieved),
    query_idx: index,
    label: verdicts[index].achieved,
    tags: robot.grasping ? [tag, "held"] : [tag],
    arm: provenance.arm,
    source: shared.id,
    reasons: verdicts.map(({ reason }) => reason),
    margins: verdicts.map(({ margin }) => margin),
    visible: verdicts.map((_, i) => legibility(scene, steps[step], view, i) === "legible"),
    object_box: object.box,
    destination_box: destination?.box,
    object_visibility: object.share,
    destination_visibility: destination?.share,
    mark_point: toImageSide(marks.point, side),
    mark_box: toImageSide(marks.box, side),
  };
}
