// The offline task of causal questions.
import { z } from "zod";
import { LETTERS, type Letter } from "../../../policies/vlm/questions.ts";
import type { Scorer } from "../score/kinds.ts";

export const causal: Scorer<Letter> = {
  config: "causal",
  columns: ["type", "dimension", "question", "options", "answer"],
  rates: ["accuracy"],
  meanOver: ({ type }) => type,
  groups: ({ dimension, type }) => [dimension, `${dimension}: ${type}`],
  schema: z.preprocess(
    (value) => (typeof value === "string" ? value.trim().toUpperCase() : value),
    z.enum(LETTERS, "expected A, B, C or D"),
  ),
  ask: async (parts, { question, options }, observations) => parts.choose?.(observations, question, options),
  judge: (row, answer) => ({ accuracy: [Number(answer === row.answer), 1] }),
  baseline: { name: 'always "A"', answer: () => "A" },
};
