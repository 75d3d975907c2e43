// One row of `causal`: drafts a question on a recorded scene, and keeps it if the simulator confirms its answer.
import { LETTERS } from "../../../policies/vlm/questions.ts";
import type { EpisodeRecord } from "../../../results/record.ts";
import { observe } from "../../../scenes/observation.ts";
import { withPoses } from "../../../scenes/placement/place.ts";
import { choose, type Random, shuffled } from "../../../scenes/random.ts";
import type { Scene } from "../../../scenes/scene.ts";
import { toPng } from "../../../sim/png.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { WorldSpec, WorldState } from "../../../sim/spec.ts";
import type { CONFIGS } from "../datasets/columns.ts";
import { originColumns, type Provenance } from "../datasets/origin.ts";
import { ownCameras } from "../datasets/own-cameras.ts";
import type { Row } from "../datasets/parquet.ts";
import { type Aspect, varied } from "../datasets/vary.ts";
import { alter, jittered } from "./alter.ts";
import type { Draft, ObjectPoint, Option, Trial } from "./draft.ts";
import { isLegible, picture } from "./pictures.ts";
import { Prover } from "./prove.ts";
import { SceneEdit } from "./scene-edit.ts";
import { QUESTION_TYPES } from "./types/index.ts";

/** What a row's position in the dataset fixes: the type of its question, and the letter of the answer. */
export interface QuestionSpec {
  type: number;
  /** Its number among those of its type. */
  index: number;
  letter: number;
}

/** `crowded`: the added objects do not fit. `illegible`: the picture does not show them. `unproven`: not exactly one option is right, in every world. */
export type Rejection = "crowded" | "illegible" | "unproven";

/** An answer must also hold in this many copies of the scene, with each pose changed a little. */
const JITTERED_WORLDS = 2;

const marksOf = (options: readonly Option[]): ObjectPoint[] =>
  options.flatMap(({ trials }) => trials[0].hold ?? []);

const capital = (text: string): string => text[0].toUpperCase() + text.slice(1);

const describe = ({ steps, after, without, hold }: Trial, { objects }: Scene): string =>
  [
    ...(without === undefined ? [] : [`without the ${objects[without].label}`]),
    ...(hold ? ["holding at its point"] : []),
    ...steps.map(({ sentence }) => sentence),
    ...(after ? [`check that ${after.words}`] : []),
  ].join("; ");

/** The states to picture, and each world's outcomes. */
async function examine(
  scene: Scene,
  draft: Draft,
  edit: SceneEdit,
): Promise<{ states: Map<Option | undefined, WorldState>; worlds: Map<Trial, string>[] } | Rejection> {
  const states = new Map<Option | undefined, WorldState>();
  const worlds: Map<Trial, string>[] = [];
  for (let world = 0; world <= JITTERED_WORLDS; world++) {
    const prover = new Prover(world === 0 ? scene : jittered(scene, edit.random));
    try {
      const start = prover.start.trueState;
      if (world === 0 && !isLegible(scene, start, edit.added, marksOf(draft.options))) return "illegible";
      const outcomes = await prover.prove(draft);
      if (!outcomes) return "unproven";
      worlds.push(outcomes);
      if (world > 0) continue;
      states.set(undefined, start);
      for (const option of draft.options) {
        if (!option.picture) continue;
        // With the arm where it started, since its place would tell the order.
        const state = {
          robot: start.robot,
          bodies: (await prover.reach({ steps: option.picture })).simulation.trueState.bodies,
        };
        if (!isLegible(scene, state, edit.added, [])) return "illegible";
        states.set(option, state);
      }
    } finally {
      prover.free();
    }
  }
  return { states, worlds };
}

export async function causalRow(
  { scene: recorded, steps }: EpisodeRecord,
  provenance: Provenance,
  spec: QuestionSpec,
  random: Random,
  { rendererFor, side, vary = [] }: { rendererFor(spec: WorldSpec): Renderer; side: number; vary?: Aspect[] },
): Promise<Row<typeof CONFIGS.causal> | Rejection> {
  const { dimension, type, draft: drafter } = QUESTION_TYPES[spec.type];
  const moment = choose(random, [steps[0], steps.findLast(({ robot }) => !robot.grasping) ?? steps[0]]);
  const edit = new SceneEdit(recorded, random);
  const draft = drafter(edit);
  const altered = alter(withPoses(recorded, moment.bodies), edit.added, random);
  if (!altered) return "crowded";
  // Recorded scenery is made again, or the added objects would be the only ones without a texture.
  const scene = varied(
    altered,
    recorded.world.scenery ? [...vary, "scenery"] : vary,
    `${type} ${spec.index}`,
  );
  const examined = await examine(scene, draft, edit);
  if (typeof examined === "string") return examined;

  const { states, worlds } = examined;
  const [right, ...wrong] = draft.options;
  const options = shuffled(random, wrong).toSpliced(spec.letter, 0, right);
  const texts = options.map(({ text }, i) => (typeof text === "string" ? text : text(i + 1)));
  const renderer = rendererFor(scene.world);
  const images: Buffer[] = [];
  const own = new Map(ownCameras(scene.world).map((name): [string, Buffer[]] => [name, []]));
  for (const shown of right.picture ? options : [undefined]) {
    const state = states.get(shown) as WorldState;
    images.push(await picture(scene, state, marksOf(options), renderer, side));
    for (const [name, files] of own)
      files.push(await toPng(await observe(scene, 0, state, renderer).image(name, side)));
  }
  const evidenceOf = (trials: readonly Trial[], option: string | null): object[] =>
    trials
      .filter((trial) => worlds.some((outcomes) => outcomes.has(trial)))
      .map((trial) => ({
        option,
        tried: describe(trial, scene),
        outcomes: worlds.map((outcomes) => outcomes.get(trial) ?? null),
      }));
  const { preconditions, action, effects } = draft.trace;
  const origin = originColumns(recorded, provenance);
  const answer = LETTERS[spec.letter];
  return {
    ...origin,
    id: `${origin.id}_${type}_${spec.index}`,
    dimension,
    type,
    setup: draft.setup,
    images,
    ...Object.fromEntries([...own].map(([name, files]) => [`images_${name}`, files])),
    question: draft.question.trim(),
    options: texts,
    answer,
    reasoning: [
      `Preconditions: ${capital(preconditions)}.`,
      `Action: ${capital(action)}.`,
      `Effects: ${capital(effects)}.`,
      `So the answer is ${answer}: ${texts[spec.letter]}.`,
    ].join("\n"),
    evidence: [
      ...evidenceOf(draft.premises ?? [], null),
      ...options.flatMap(({ trials }, i) => evidenceOf(trials, LETTERS[i])),
    ],
  };
}
