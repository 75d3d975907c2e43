// Made-up episodes that have each relation and order between them, and each verb but `custom`, whose rule is its module.
// They serve the rules' fingerprint alone. Any change here gives another fingerprint, as a change of the rules does.

import { at, ORIGIN } from "../../sim/pose.ts";
import { box, capsule } from "../../sim/shapes.ts";
import type { BodySpec } from "../../sim/spec.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import { circle } from "../outline.ts";
import { type Goal, type Order, RELATIONS, type Scene, type SceneObject, type Target } from "../scene.ts";

/** Bodies, and the objects of the same index. The first two are a group, one of them short and one tall. */
export const [SHORT, TALL, SCOOP, HOLDER] = [0, 1, 2, 3];
export const HEIGHTS = [0.02, 0.14, 0.04, 0.06];
const REGION = { outline: circle(0.07), floor: 0.005, top: 0.06, flare: 0.01 };

/** How far the bodies stray from the origin, in metres, and from upright, in radians. */
export interface Ranges {
  sideways: number;
  upward: number;
  tilt: number;
  /** The chance that a pose is upside down. */
  flip: number;
}

export interface SyntheticEpisode {
  scene: Scene;
  steps: number;
  ranges: Ranges;
}

interface Plot {
  goals: Goal[];
  order?: Order;
  ranges?: Partial<Ranges>;
  /** A rule that never forgets is decided early, so its steps are spread over this many episodes. */
  episodes?: number;
  object?(index: number): Partial<SceneObject>;
  body?(index: number): Partial<BodySpec>;
}

const STEPS_PER_PLOT = 400;
const USUAL_RANGES: Ranges = { sideways: 0.09, upward: 0.08, tilt: 0.1, flip: 0 };

const OBJECTS = ["cube", "cube", "scoop", "bowl"].map(
  (kind, body): SceneObject => ({
    ...{ name: kind, label: kind, kind, color: "red", body, movingParts: [] },
    outline: circle(body === HOLDER ? 0.1 : 0.02),
    ...(body === HOLDER && {
      inside: REGION,
      surface: REGION,
      parts: { cell: { ...REGION, centre: ORIGIN } },
    }),
  }),
);

const PEG = [capsule([-0.05, 0, 0.03], [0.05, 0, 0.04], 0.005)];
/** A square frame that the peg goes through while both are near the origin. */
const HANDLE = [-0.03, 0.03].flatMap((side) => [
  box([0.01, 0.01, 0.07], [0, side, 0.035]),
  box([0.01, 0.07, 0.01], [0, 0, 0.035 + side]),
]);

const group = { sentence: "", objects: [SHORT, TALL] };
const inHolder: Target = { relation: "in", destination: HOLDER };
const onHolder: Target = { relation: "on", destination: HOLDER };
const put = (target: Partial<Target>): Goal => ({ ...group, verb: "put", ...inHolder, ...target });
const joint = (verb: "open" | "close"): Goal => ({
  sentence: "",
  objects: [SCOOP],
  verb,
});
const eachOnHolder = (verb: "push" | "hang"): Goal[] =>
  [SHORT, TALL, SCOOP].map((object) => ({ sentence: "", objects: [object], verb, ...onHolder }));

const BUTTONS: Omit<Plot, "goals"> = {
  episodes: 10,
  object: (body) =>
    body === HOLDER ? {} : { kind: "button", movingParts: [{ body, handle: ORIGIN, holds: false }] },
  body: (index) => (index === HOLDER ? {} : { mass: null }),
};

const PLOTS: Plot[] = [
  { goals: [put({})] },
  { goals: [put(onHolder), put({ part: "cell" })], order: "sequence" },
  {
    goals: [{ ...group, verb: "pour", least: 1, scoop: SCOOP, ...inHolder }],
    episodes: 10,
  },
  { goals: RELATIONS.map((relation) => put({ relation, destination: SCOOP })) },
  {
    goals: [joint("open"), put({ relation: "on", destination: "table" }), joint("close")],
    order: "milestones",
  },
  { goals: [{ ...group, verb: "lift" }], ranges: { upward: 0.4 }, episodes: 2 },
  {
    goals: [
      { ...group, verb: "turn_on" },
      { ...group, objects: [SCOOP, HOLDER], verb: "turn_off" },
    ],
  },
  {
    goals: [
      { sentence: "", objects: [SHORT], verb: "stand" },
      { sentence: "", objects: [TALL], verb: "stand", eitherEnd: true },
    ],
    ranges: { tilt: 0.16, flip: 0.25 },
  },
  { goals: eachOnHolder("push"), ranges: { upward: 0.018, tilt: 0.02 }, episodes: 10 },
  // Nothing rises here, so only a carry can spoil a push.
  { goals: eachOnHolder("push"), ranges: { sideways: 0.012, upward: 0, tilt: 0 } },
  // No goal names the third button.
  { goals: [{ ...group, verb: "press" }], ...BUTTONS },
  {
    goals: [SHORT, TALL].map((object) => ({ sentence: "", objects: [object], verb: "press" })),
    order: "milestones",
    ...BUTTONS,
  },
  {
    goals: eachOnHolder("hang"),
    ranges: { sideways: 0.025, upward: 0.015 },
    object: () => ({ surface: undefined }),
    body: (index) => (index === HOLDER ? { mass: null, solids: PEG } : { solids: HANDLE }),
  },
  // Objects and their container fall over.
  { goals: [put({})], ranges: { sideways: 0.02, tilt: 1.3 } },
];

function sceneOf({ goals, order = "any", object, body }: Plot, seed: number): Scene {
  const bodies = HEIGHTS.map((height, i) => ({
    ...{ name: `${i}`, pose: at(ORIGIN), mass: 1, friction: 1, angularDamping: 0, visuals: [] },
    solids: [box([0.04, 0.04, height], [0, 0, height / 2])],
    ...body?.(i),
  }));
  const world = standardWorld(bodies);
  return {
    ...{ task: "fingerprint", seed, instruction: "", goals, order },
    objects: OBJECTS.map((each, i) => ({ ...each, ...object?.(i) })),
    world: { ...world, table: { ...world.table, x: [-1, 1], y: [-1, 1] } },
    exclusions: seed % 2 ? [{ object: SCOOP, ...inHolder }] : [],
    perturbation: { name: "none" },
  };
}

export const syntheticEpisodes = (): SyntheticEpisode[] =>
  PLOTS.flatMap((plot) => Array<Plot>(plot.episodes ?? 1).fill(plot)).map((plot, seed) => ({
    scene: sceneOf(plot, seed),
    steps: STEPS_PER_PLOT / (plot.episodes ?? 1),
    ranges: { ...USUAL_RANGES, ...plot.ranges },
  }));
