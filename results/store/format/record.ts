// An episode as its file stores it, and as its digest covers it. docs/run-folders.md describes each key.
import { z } from "zod";
import { REASONS } from "../../../scenes/goals/verdict.ts";
import { ACTION_SPACES } from "../../../sim/robot/action-spaces.ts";
import { EVENT_TYPES } from "../../events.ts";
import { pose, storedScene } from "./scene.ts";
import { FORMATS } from "./versions.ts";

const number = z.number();
const numbers = z.array(number);

/** Planners and groundings give their keys in different orders. Digests depend on that, so the order is kept. */
const inGivenOrder = (...keys: string[]): z.ZodType<Record<string, unknown>> =>
  z
    .record(z.string(), z.unknown())
    .transform((given) => Object.fromEntries(Object.entries(given).filter(([key]) => keys.includes(key))));

export const storedSteps = z.array(
  z.object({
    robot: z.object({
      joints: numbers,
      hand: pose,
      opening: number,
      fingers: z.tuple([number, number]).optional(),
      gripper: number,
      grasping: z.boolean(),
    }),
    bodies: z.array(pose),
    contacts: z.array(numbers),
    trespassers: numbers,
    disturbed: number.optional(),
    verdicts: z.array(
      // A margin can be infinite, which JSON writes as null.
      z.object({
        holds: z.boolean(),
        achieved: z.boolean(),
        reason: z.enum(REASONS),
        margin: number.nullable().catch(null),
      }),
    ),
    action: numbers.optional(),
    directive: z
      .object({
        subgoal: inGivenOrder(
          "verb",
          "object",
          "relation",
          "destination",
          "part",
          "sentence",
          "marks",
          "stepwise",
        ),
        phase: z.enum(["reach", "deliver", "push"]),
        marks: inGivenOrder("point", "box").optional(),
      })
      .optional(),
  }),
);

export const storedRecord = z.object({
  formatVersion: z.literal(FORMATS.record.version),
  scene: storedScene,
  controlHz: number,
  oracleParts: z.array(z.string()),
  actionSpace: z.enum(ACTION_SPACES),
  steps: storedSteps,
  success: z.boolean(),
  orderBroken: z.boolean(),
  strictSuccess: z.boolean().optional(),
  fault: z.string().optional(),
  events: z.array(
    z.object({ type: z.enum(EVENT_TYPES), step: number, thing: number.optional(), goal: number.optional() }),
  ),
  queries: z.array(
    z.object({
      step: number,
      kind: z.string(),
      prompt: z.string(),
      answer: z.string(),
      status: z.string(),
      cut: z.string().optional(),
      inputTokens: number,
      outputTokens: number,
    }),
  ),
  calls: z
    .array(
      z.object({
        step: number,
        name: z.string(),
        arguments: z.array(z.unknown()),
        result: z.unknown().optional(),
        error: z.string().optional(),
        words: z.string().optional(),
      }),
    )
    .optional(),
});

export type StoredRecord = z.infer<typeof storedRecord>;
