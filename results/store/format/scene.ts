// A scene as records store it and as task hashes cover it. Parsing a `Scene` with this schema drops every field that is
// not listed and fixes the order of the rest, so the inner types can grow without changing a hash or a file.
import { z } from "zod";
import { VERB_NAMES } from "../../../scenes/goals/verbs/index.ts";
import { PERTURBATIONS } from "../../../scenes/perturbations/perturbation.ts";
import { RELATIONS } from "../../../scenes/scene.ts";
import { PANDA } from "../../../sim/robot/panda.ts";
import { FINISH_PATTERNS } from "../../../sim/shapes.ts";
import { TABLE_PATTERNS } from "../../../sim/spec.ts";

const number = z.number();
const pair = z.tuple([number, number]);
const vector = z.tuple([number, number, number]);
export const pose = z.object({ position: vector, orientation: z.tuple([number, number, number, number]) });

const solidShapes = [
  z.object({ type: z.literal("box"), size: vector }),
  z.object({ type: z.literal("sphere"), radius: number }),
  z.object({ type: z.literal("cylinder"), radius: number, height: number }),
  z.object({ type: z.literal("capsule"), radius: number, span: number }),
  z.object({ type: z.literal("hull"), points: z.array(vector) }),
] as const;

const drawnShape = z.discriminatedUnion("type", [
  ...solidShapes,
  z.object({ type: z.literal("lathe"), profile: z.array(pair) }),
  z.object({ type: z.literal("tube"), path: z.array(vector), radii: z.array(number) }),
  z.object({ type: z.literal("mesh"), corners: z.array(number) }),
  z.object({ type: z.literal("stored"), mesh: z.hash("sha256"), texture: z.hash("sha256").optional() }),
]);

const solids = z.array(
  z.object({ shape: z.discriminatedUnion("type", solidShapes), pose, friction: number.optional() }),
);
const finish = z.object({
  gloss: number,
  texture: z
    .object({
      pattern: z.enum(FINISH_PATTERNS),
      variant: number,
      size: number,
      isTurned: z.boolean().optional(),
    })
    .optional(),
  glow: number.optional(),
});
const visuals = z.array(z.object({ shape: drawnShape, pose, color: z.string(), finish: finish.optional() }));

const gripperPart = z.object({ solids, visuals });
const robot = z.object({
  name: z.string(),
  base: z.object({ radius: number, visuals, solids: solids.optional() }),
  links: z.array(
    z.object({
      origin: pose,
      axis: vector,
      lower: number,
      upper: number,
      maxSpeed: number,
      visuals,
      solids: solids.optional(),
    }),
  ),
  tool: pose,
  gripper: z.object({
    palm: gripperPart,
    fingers: z.array(gripperPart),
    maxOpening: number,
    fingertip: number,
    maxGraspDepth: number,
    grip: z.object({ force: number, speed: number }).optional(),
  }),
  wristCamera: z.object({ pose, fov: number }),
  home: z.array(number),
  reach: pair,
  yawRange: pair,
});

/** Compared by value, since a scene that comes from a worker is a copy. */
const STORED_PANDA = JSON.stringify(robot.parse(PANDA));

const body = z.object({
  name: z.string(),
  pose,
  mass: number.nullable(),
  friction: number,
  angularDamping: number,
  rollingResistance: number.optional(),
  solids,
  visuals,
  joint: z
    .object({
      type: z.enum(["slide", "hinge"]),
      axis: vector,
      anchor: vector,
      travel: number,
      resistance: number,
      parent: number,
    })
    .optional(),
});

const camera = z.object({
  mount: z.union([z.enum(["world", "hand"]), z.int().min(0)]),
  pose,
  fov: number,
  lens: z.object({ aspect: number, offset: pair }).optional(),
});

const world = z.object({
  table: z.object({
    x: pair,
    y: pair,
    friction: number,
    color: z.string(),
    pattern: z.enum(TABLE_PATTERNS),
    texture: z.hash("sha256").optional(),
    finish: finish.optional(),
  }),
  bodies: z.array(body),
  /** Left out for the Panda. */
  robot: robot.transform((own) => (JSON.stringify(own) === STORED_PANDA ? undefined : own)).optional(),
  joints: z.array(number),
  cameras: z.object({ main: camera, wrist: camera }).catchall(camera),
  frontHeading: number.optional(),
  light: z.object({ direction: vector, direct: number, ambient: number }),
  scenery: z.object({ room: visuals, sunColor: z.string() }).optional(),
  imported: z
    .object({ model: z.hash("sha256"), look: z.hash("sha256"), origin: vector, state: z.array(number) })
    .optional(),
});

const outline = z.discriminatedUnion("type", [
  z.object({ type: z.literal("circle"), radius: number }),
  z.object({ type: z.literal("rectangle"), size: pair }),
]);
const region = z.object({ outline, floor: number, top: number, flare: number });

const thing = z.object({
  name: z.string(),
  kind: z.string(),
  color: z.string(),
  label: z.string(),
  /** The first moving part, or else the same as `base`. `handle` is that part's. */
  body: number,
  base: number,
  holder: number,
  outline,
  inside: region.optional(),
  surface: region.optional(),
  parts: z.record(z.string(), region.extend({ centre: vector })).optional(),
  upright: z.literal(true).optional(),
  handle: vector.optional(),
  /** Only if there are several. */
  movingParts: z.array(z.object({ body: number, handle: vector, holds: z.boolean() })).optional(),
});

const target = z.object({
  relation: z.enum(RELATIONS),
  destination: z.union([number, z.literal("table")]),
  part: z.string().optional(),
  wider: number.optional(),
});

const bodies = z.array(number);
const zone = z.object({ body: number, pose, halfSize: vector });
const predicate = z.discriminatedUnion("type", [
  z.object({ type: z.literal("in-zone"), bodies, zone }),
  z.object({ type: z.literal("on-zone"), bodies, zone, base: bodies }),
  z.object({ type: z.literal("on-object"), bodies, base: bodies }),
  z.object({
    type: z.literal("joints"),
    bodies,
    threshold: number,
    above: z.boolean(),
    every: z.boolean(),
    unmet: z.enum(["not-open", "not-closed", "not-on", "not-off"]),
  }),
]);

/** The keys of all verbs together. A new verb changes this only if it needs a new key. */
const goal = z.object({
  verb: z.enum(VERB_NAMES),
  things: z.array(number),
  least: number.optional(),
  scoop: number.optional(),
  eitherEnd: z.literal(true).optional(),
  ...target.partial().shape,
  sentence: z.string(),
  predicate: predicate.optional(),
  module: z
    .object({
      hash: z.hash("sha256"),
      options: z.record(z.string(), z.unknown()),
      nearMiss: number.optional(),
    })
    .optional(),
});

export const storedScene = z.object({
  task: z.string(),
  seed: number,
  instruction: z.string(),
  world,
  things: z.array(thing),
  goals: z.array(goal),
  exclusions: z.array(z.object({ thing: number, ...target.shape })),
  order: z.enum(["any", "sequence", "milestones"]),
  perturbation: z.object({
    name: z.enum(["none", ...PERTURBATIONS]),
    noise: z.object({ pixel: number, state: number }).optional(),
    delay: number.optional(),
    undoneGoal: number.optional(),
  }),
  stepLimit: number.optional(),
});

export type StoredScene = z.infer<typeof storedScene>;

/** What a task's hash covers beside its scene: how the objects are to be placed. */
export const storedObjects = z.array(
  z.object({
    name: z.string(),
    kind: z.string(),
    color: z.string().optional(),
    count: number,
    at: pair.optional(),
    open: z.boolean(),
    start: target.optional(),
    yaw: number.optional(),
    lying: z.literal(true).optional(),
  }),
);
