// The row of `grounded_plans` that an episode gives, or why it gives none.

import type { EpisodeRecord } from "../../../results/record.ts";
import { observe } from "../../../scenes/observation.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { toPng } from "../../../sim/png.ts";
import { Rasteriser } from "../../../sim/render/raster/rasteriser.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import { BENCHMARK, type CONFIGS } from "../datasets/columns.ts";
import { packKey } from "../datasets/keys.ts";
import type { Row } from "../datasets/parquet.ts";
import { View } from "../datasets/view.ts";
import { idOf, type Provenance } from "../ladder/rows.ts";
import { derivePlan } from "./derive.ts";
import { layoutOf, toActions } from "./grounded.ts";
import { judgePlan, type PlanKey } from "./judge.ts";
import { isMoveVerb, type Move, sentenceOf } from "./moves.ts";
import { LENGTH_BINS, type Omission } from "./omissions.ts";

/** Of an object in the main image at 224 px. A coaster shows little under its cup. */
const LEAST_PIXELS = 20;
/** These change what the implicit instruction would have to say. */
const REWORDING = ["colors", "objects", "distractors"];

const namedIn = (move: Move): number[] =>
  move.verb === "put" && move.to.destination !== "table" ? [move.object, move.to.destination] : [move.object];

export async function groundedRow(
  record: EpisodeRecord,
  provenance: Provenance,
  renderer: Renderer,
  side: number,
): Promise<Row<typeof CONFIGS.grounded_plans> | Omission> {
  const { scene, steps } = record;
  if (!scene.goals.every(({ verb }) => isMoveVerb(verb))) return "unclear";
  const moves = derivePlan(record);
  if (!moves) return "unsolved";
  const view = new View(
    scene,
    steps[0],
    renderer instanceof Rasteriser ? renderer : new Rasteriser(scene.world),
  );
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

  const scaled = (box: readonly number[] | null): number[] | undefined =>
    box?.map((value) => (value * side) / REFERENCE_SIDE);
  const { explicit, implicit, saidImplicit } = provenance.instructions;
  return {
    id: idOf(scene, provenance),
    benchmark: BENCHMARK,
    scene: scene.task,
    family: provenance.family,
    seed: scene.seed,
    perturbation: scene.perturbation.name,
    image_main: await toPng(await observe(scene, 0, steps[0], renderer).image("main", side)),
    instruction: saidImplicit ? explicit : scene.instruction,
    implicit_instruction: REWORDING.includes(scene.perturbation.name) ? undefined : implicit,
    length: actions.length,
    length_bin: bin,
    actions: actions.map(({ verb, object, box }) => ({ verb, object, box: scaled(box) })),
    subtasks: moves.map((move) => sentenceOf(scene, move)),
    objects: scene.objects.map(({ label }) => label),
    boxes: layout.objects.map(scaled),
    arm: provenance.arm,
    key: packKey({ kind: "grounded-plans", side, ...key }),
  };
}
