// The shape of a task as users write it. The descriptions are what an editor shows.

import { z } from "zod";
import { COLOR_ALIASES, COLOR_NAMES } from "../catalogue/colors.ts";
import { KIND_NAMES } from "../catalogue/index.ts";
import { VERB_NAMES, VERBS, type Verb } from "../goals/verbs/index.ts";
import { RELATIONS } from "../scene.ts";
import { setupSchema } from "./setup.ts";
import { EXTREMES } from "./task.ts";
import { oneOf, strictObject } from "./yaml-file.ts";

export const MAX_OBJECTS = 64;
const MAX_GOALS = 64;

/** YAML reads `id: 7` as a number, though its writer meant text. */
const text = (most: number): z.ZodType<string> =>
  z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    z.string().trim().min(1).max(most),
  );

export const name = text(100);
const optionalName = (description: string): z.ZodOptional<typeof name> =>
  name.optional().describe(description);
const count = z.int().min(1).max(MAX_OBJECTS);
const color = oneOf("color", COLOR_NAMES, { aliases: COLOR_ALIASES });
const metres = z.number().positive();
const part = optionalName('A named part of that object, such as a carton\'s "row 1 column 2"');

const kind = strictObject({
  mass: z
    .number()
    .min(0.005)
    .max(20, { error: ({ input }) => `${input} is over 20, and the unit is kilograms` })
    .describe("Kilograms"),
  color: color.optional().describe("The default is a mesh's own colours, or else grey"),
  box: z.tuple([metres, metres, metres]).optional().describe("Its size along x, y and z, in metres"),
  sphere: metres.optional().describe("Its radius in metres"),
  cylinder: z.tuple([metres, metres]).optional().describe("Its radius and height in metres"),
  mesh: text(1000).optional().describe("A .glb, .gltf, .obj, .ply or .stl file, from this file's folder"),
  scale: metres.optional().describe("Metres in one unit of the mesh"),
  up: oneOf("axis", ["y", "z"])
    .optional()
    .describe("The mesh's upward axis. The default is y, or z for .ply and .stl"),
});

const object = strictObject(
  {
    kind: name.meta({
      description: 'A built-in kind, or one under "kinds"',
      anyOf: [{ enum: KIND_NAMES }, { type: "string" }],
    }),
    color: color.optional(),
    count: count.default(1).describe("That many identical objects"),
    at: z.tuple([z.number(), z.number()]).optional().describe("x and y in metres from the robot's base"),
    yaw: z
      .number()
      .min(-360)
      .max(360)
      .optional()
      .describe("Degrees about the vertical, anticlockwise from above"),
    lying: z
      .boolean()
      .optional()
      .describe("It starts on its side. At a yaw of 0, its top points away from the robot"),
    open: z.boolean().optional().describe("A drawer or box starts open"),
    turned_on: z
      .boolean()
      .optional()
      .describe("A stove starts on. By default it does if its first goal is to turn it off"),
    in: optionalName("It starts in this object"),
    on: optionalName("It starts on this object"),
    part,
  },
  { pos: "at", position: "at" },
);

const verbKeys = Object.fromEntries(
  VERB_NAMES.map((verb) => [verb, optionalName(VERBS[verb].description)]),
) as Record<Verb, z.ZodOptional<typeof name>>;

const NO_DESTINATION = `A destination is one of: ${RELATIONS.join(", ")}`;

const goal = strictObject(
  {
    ...verbKeys,
    in: optionalName("A container"),
    on: optionalName('"table", or an object with a flat top'),
    left_of: optionalName("On the table, left of this object in the main image"),
    right_of: optionalName("On the table, right of this object in the main image"),
    behind: optionalName("On the table, further from the main camera than this object"),
    in_front_of: optionalName("On the table, nearer to the main camera than this object"),
    next_to: optionalName("On the table, near this object on any side"),
    part,
    count: count
      .optional()
      .describe('Exactly this many of the group, or for "pour" at least this many. The default is all'),
    which: oneOf("position", EXTREMES).optional().describe("One of the group, by where it starts"),
    except: z
      .union([name, z.array(name)])
      .optional()
      .describe("Objects that must not end there"),
    module: text(1000).optional().describe('For "custom": a JavaScript file, from this file\'s folder'),
    sentence: text(300).optional().describe('For "custom": the goal in words. {NAME} stands for an object'),
    with: z
      .record(z.string(), z.json())
      .optional()
      .describe('For "custom": the options that the module gets'),
    near_miss: z
      .number()
      .min(0)
      .optional()
      .describe('For "custom": a miss by less than this margin looks like a hit in a picture'),
  },
  { to: NO_DESTINATION, toward: NO_DESTINATION, near: "next_to", onto: "on", into: "in", stand_up: "stand" },
);

export const taskSchema = strictObject(
  {
    id: name,
    family: name.default("custom"),
    instruction: text(2000),
    implicit: text(2000).optional().describe("An instruction that leaves the details to the picture"),
    kinds: z.record(z.string(), kind).default({}).describe("Kinds of object of your own"),
    objects: z.record(z.string(), object),
    goals: z.array(goal).min(1).max(MAX_GOALS),
    order: oneOf("order", ["any", "sequence", "milestones"]).default("any"),
    setup: setupSchema.describe("Your own robot, table and cameras").optional(),
  },
  Object.fromEntries(Object.keys(setupSchema.shape).map((key) => [key, 'It goes under "setup"'])),
);

/** The same, with its setup in a file that several tasks can share. */
export const taskWithSetupFileSchema = taskSchema.extend({
  setup: text(1000).describe("A file with your own robot, table and cameras, from this file's folder"),
});

const orUndefined = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);

/** What can be read of any task, so that the checks of its meaning go on. An entry with a mistake is undefined. */
export const draftSchema = z.object({
  kinds: z.record(z.string(), orUndefined(kind)).catch({}),
  objects: z.record(z.string(), orUndefined(object)),
  goals: z.array(orUndefined(goal)).max(MAX_GOALS).catch([]),
  setup: z.object({ table: setupSchema.shape.table }).optional().catch(undefined),
  // The order under which the fewest goals conflict.
  order: taskSchema.shape.order.catch("milestones"),
});

export type DraftTask = Omit<z.output<typeof draftSchema>, "setup">;
export type WrittenKind = z.output<typeof kind>;
export type WrittenObject = z.output<typeof object>;
export type WrittenGoal = z.output<typeof goal>;

const eitherTask = taskSchema.extend({
  setup: z.union([taskSchema.shape.setup.unwrap(), taskWithSetupFileSchema.shape.setup]).optional(),
});

/** For editors: a file holds one task or a list. */
export const taskJsonSchema = (): object =>
  z.toJSONSchema(z.union([eitherTask, z.array(eitherTask)]), {
    io: "input",
    target: "draft-7",
    reused: "ref",
  });
