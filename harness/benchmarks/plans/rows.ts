// The row of `grounded_plans` that an episode gives, or why it gives none.

import { observe } from "../../../scenes/observation.ts";
import { toPng } from "../../../sim/png.ts";
import type { CONFIGS } from "../datasets/columns.ts";
import { packKey } from "../datasets/keys.ts";
import { originColumns, type RowInput } from "../datasets/origin.ts";
import { cameraPictures } from "../datasets/own-cameras.ts";
import type { Row } from "../datasets/parquet.ts";
import { toImageSide, View } from "../datasets/view.ts";
import { derivePlan } from "./derive.ts";
import { layoutOf, toActions } from "./grounded.ts";
import { judgePlan, type PlanKey } from "./judge.ts";
import { isMoveVerb, type Move, plainVerb, sentenceOf } from "./moves.ts";
import { LENGTH_BINS, type Omission } from "./omissions.ts";

/** An object must fill this many pixels of the main image at 224 px. It is low, since a cup hides most of its coaster. */
const LEAST_PIXELS = 20;
/** These perturbations change what the implicit instruction would have to say. */
const REWORDING = ["colors", "objects", "distractors"];

const namedIn = (move: Move): number[] =>
  move.verb === "put" && move.to.destination !== "table" ? [move.object, move.to.destination] : [move.object];

export async function groundedRow(input: RowInput): Promise<Row<typeof CONFIGS.grounded_plans> | Omission> {
  const { record, provenance, renderer, side } = input;
  const { scene, steps } = record;
  if (!scene.goals.every(({ verb }) => isMoveVerb(plainVerb(verb)))) return "unclear";
  const moves = derivePlan(record);
  if (!moves) return "unsolved";
  const view = new View(scene, steps[0], renderer);
  const layout = layoutOf(scene, view);
  const actions = toActions(layout, moves);
  if (
    !actions ||
    moves.flatMap(namedIn).some((object) => view.visibility(object, "main").pixels < LEAST_PIXELS)
  )
    return "hidden";
  const [bin] = Object.entries(LENGTH_BINS).find(([, most]) => actions.length <= most) ?? [];
  if (!bin) return "long";
  const key: PlanKey = { ...layout, reference: actions.map(({ verb, box }) => ({ verb, box })) };
  if (!judgePlan(key, key.reference).success) return "unclear";

  const observation = observe(scene, 0, steps[0], renderer);
  const { explicit, implicit, saidImplicit } = provenance.instructions;
  return {
    ...originColumns(scene, provenance),
    image_main: await toPng(await observation.image("main", side)),
    ...(await cameraPictures(scene.world, observation, side)),
    instruction: saidImplicit ? explicit : scene.instruction,
    implicit_instruction: REWORDING.includes(scene.perturbation.name) ? undefined : implicit,
    length: actions.length,
    length_bin: bin,
    actions: actions.map(({ verb, object, box }) => ({ verb, object, box: toImageSide(box, side) })),
    subtasks: moves.map((move) => sentenceOf(scene, move)),
    objects: scene.objects.map(({ label }) => label),
    boxes: layout.objects.map((box) => toImageSide(box, side)),
    arm: provenance.arm,
    key: packKey({ kind: "grounded-plans", side, ...key }),
  };
}
