// The shape of a task as users write it.
import { z } from "zod";
import { COLOR_ALIASES, COLOR_NAMES } from "../catalogue/colors.ts";
import { KIND_NAMES } from "../catalogue/index.ts";
import { oneOf, strictObject } from "./yaml-file.ts";

export const MAX_OBJECTS = 64;
export const MAX_GOALS = 64;

/** YAML reads `id: 7` as a number, though its writer meant text. */
const text = (most: number): z.ZodType<string> =>
  z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    z.string().trim().min(1).max(most),
  );

const name = text(100);
const count = z.int().min(1).max(MAX_OBJECTS);

const object = strictObject({
  kind: oneOf("kind", KIND_NAMES, { hint: " See: tableloop tasks list --kinds" }),
  color: oneOf("color", COLOR_NAMES, { aliases: COLOR_ALIASES }).optional(),
  count: count.default(1),
  at: z.tuple([z.number(), z.number()]).optional(),
  open: z.boolean().optional(),
  in: name.optional(),
  on: name.optional(),
});

const goal = strictObject({
  put: name.optional(),
  in: name.optional(),
  on: name.optional(),
  count: count.optional(),
  open: name.optional(),
  close: name.optional(),
});

export const taskSchema = strictObject({
  id: name,
  family: name.default("custom"),
  instruction: text(2000),
  implicit: text(2000).optional(),
  objects: z.record(z.string(), object),
  goals: z.array(goal).min(1).max(MAX_GOALS),
  order: oneOf("order", ["any", "sequence", "milestones"]).default("any"),
});

export type WrittenTask = z.output<typeof taskSchema>;
export type WrittenObject = z.output<typeof object>;
export type WrittenGoal = z.output<typeof goal>;
