// The offline tasks, four of which are LADDER's: what each needs, how the parts answer it, and how an answer is judged.
import { z } from "zod";
import type { Marks, Subgoal, Verifier, VisualObservation } from "../../../policies/parts.ts";
import { readSubtasks } from "../../../policies/subgoal-text.ts";
import { track } from "../../../policies/switching/tracking.ts";
import type { BoxedStep, Letter } from "../../../policies/vlm/questions.ts";
import { causal } from "../causal/score.ts";
import type { Config } from "../datasets/columns.ts";
import type { Labels } from "../datasets/reader.ts";
import { groundedPlans } from "../plans/score.ts";
import { copiesOf, isLadderRow, placementOf, placementsOf, trackLadder } from "./ladder.ts";
import { prepares, sameAmount, sameObjectName, sameStep } from "./match.ts";

/** The parts that answer a row. Undefined is no answer, and a next subgoal of null says that all is done. */
export interface Parts extends Verifier {
  decompose(observation: VisualObservation): Promise<Subgoal[] | undefined>;
  next(observation: VisualObservation): Promise<Subgoal | null | undefined>;
  /** A module has neither of these two. */
  groundedPlan?(observation: VisualObservation): Promise<BoxedStep[] | undefined>;
  choose?(
    observations: VisualObservation[],
    question: string,
    options: readonly string[],
  ): Promise<Letter | undefined>;
}

/** For each rate that a row counts toward, its hits and tries. */
export type RowScore = Record<string, readonly [hits: number, tries: number] | undefined>;

export interface Scorer<Answer = unknown> {
  config: Config;
  /** The part whose file can answer in place of a model. */
  part?: "planner" | "verifier";
  columns: string[];
  /** A row has marks only for its queried subtask. */
  givesMarks?: true;
  rates: string[];
  /** Adds the rate `mean`: a macro average over the classes that this gives. */
  meanOver?(row: Labels): string;
  /** The ways in which a row is asked, each with its own id. */
  variants?(row: Labels): Labels[];
  groups?(row: Labels): string[];
  applies?(row: Labels): boolean;
  schema: z.ZodType<Answer>;
  /** Why an answer of the right form cannot be this row's. */
  whyInvalid?(row: Labels, answer: Answer): string | undefined;
  /** What is suspect in a prediction that has the right form. */
  doubt?(row: Labels, answer: Answer): string | undefined;
  ask(
    parts: Parts,
    row: Labels,
    observations: VisualObservation[],
    marks?: Marks,
  ): Promise<Answer | undefined>;
  /** A missing answer counts as wrong, except in LADDER's verification rates, which leave it out. */
  judge(row: Labels, answer: Answer | undefined): RowScore;
  baseline: { name: string; answer(row: Labels): Answer };
  /** The answer of `--planner oracle`. */
  reference?(row: Labels): Answer;
}

const one = (hit: boolean): [number, number] => [Number(hit), 1];
const matches = (row: Labels, said: string, truth: string): boolean =>
  isLadderRow(row)
    ? placementOf(said) !== undefined && placementOf(said) === placementOf(truth)
    : sameStep(said, truth, row.objects) && sameAmount(said, truth);
const statesOf = (
  verifier: Verifier,
  row: Labels,
  observation: VisualObservation,
  asked: number[],
  marks?: Record<number, Marks | undefined>,
): Promise<(boolean | undefined)[]> =>
  isLadderRow(row)
    ? trackLadder(verifier, observation, row, asked, marks)
    : track(verifier, observation, readSubtasks(row.subtasks), asked, marks);
const yesOrNo = z.preprocess((value) => (value === 0 || value === 1 ? Boolean(value) : value), z.boolean());

const decomposition: Scorer<string[]> = {
  config: "decomposition",
  part: "planner",
  columns: ["ordered"],
  rates: ["exact", "order"],
  schema: z.array(z.string()).max(1000),
  ask: async (parts, _, [observation]) =>
    (await parts.decompose(observation))?.map(({ sentence }) => sentence),
  judge(row, answer = []) {
    if (isLadderRow(row)) {
      const [said, truth] = [answer, row.subtasks].map(placementsOf);
      return {
        exact: one(said.toSorted().join() === truth.toSorted().join()),
        order: row.ordered ? one(said.join() === truth.join()) : undefined,
      };
    }
    const left = [...row.subtasks];
    const served = answer.flatMap((said): (string | undefined)[] => {
      const at = left.findIndex((truth) => matches(row, said, truth));
      if (at >= 0) return left.splice(at, 1);
      const handles = (truth: string): boolean => sameObjectName(said, truth, row.objects);
      const undoes = row.subtasks.some(handles) && !left.some(handles);
      return prepares(said, row.objects) && !undoes ? [] : [undefined];
    });
    const exact = left.length === 0 && served.length === row.subtasks.length;
    const inOrder = exact && served.every((said = "", i) => matches(row, said, row.subtasks[i]));
    return { exact: one(exact), order: row.ordered ? one(inOrder) : undefined };
  },
  baseline: { name: "the instruction as the only step", answer: ({ instruction }) => [instruction] },
};

const verification: Scorer<boolean> = {
  config: "subtask_states",
  part: "verifier",
  columns: ["query_idx", "label"],
  givesMarks: true,
  rates: ["truePositive", "trueNegative", "accuracy", "answered", "accuracyOfAll"],
  schema: yesOrNo,
  ask: async (parts, row, [observation], marks) =>
    (await statesOf(parts, row, observation, [row.query_idx], { [row.query_idx]: marks }))[0],
  judge(row, answer) {
    const right = one(answer === row.label);
    const credit = { [row.label ? "truePositive" : "trueNegative"]: right, accuracy: right };
    if (!isLadderRow(row)) return credit;
    // LADDER's accuracy leaves out the rows with no answer, so the share that has one stands beside it.
    const isAnswered = answer !== undefined;
    return { ...(isAnswered && credit), answered: one(isAnswered), accuracyOfAll: right };
  },
  baseline: { name: 'always "not done"', answer: () => false },
};

const stateTracking: Scorer<(boolean | null)[]> = {
  config: "subtask_states",
  part: "verifier",
  columns: ["achieved"],
  rates: ["frames", "subgoals"],
  applies: ({ visible }) => visible.length === 0 || visible.includes(true),
  schema: z.array(yesOrNo.nullable()),
  whyInvalid: ({ subtasks: { length } }, answer) =>
    answer.length === length ? undefined : `expected ${length} states, one for each subtask`,
  async ask(parts, row, [observation]) {
    const states = await statesOf(parts, row, observation, [...row.subtasks.keys()]);
    return states.every((state) => state === undefined) ? undefined : states.map((state) => state ?? null);
  },
  judge(row, answer = []) {
    const { subtasks, achieved = [], visible } = row;
    // LADDER judges a subtask's copies as one, which is done when all are.
    const judged = isLadderRow(row)
      ? copiesOf(subtasks)
      : [...achieved.keys()].filter((i) => visible[i] !== false).map((i) => [i]);
    const right = judged.filter(
      (copies) =>
        copies.every((i) => typeof answer[i] === "boolean") &&
        copies.every((i) => answer[i]) === copies.every((i) => achieved[i]),
    ).length;
    return { frames: one(right === judged.length), subgoals: [right, judged.length] };
  },
  baseline: { name: 'always "not done"', answer: ({ subtasks }) => subtasks.map(() => false) },
};

const nextSubgoal: Scorer<string> = {
  config: "subtask_states",
  part: "planner",
  columns: ["achieved", "ordered"],
  rates: ["valid", "redundant", "preparing", "invalid"],
  applies: ({ achieved = [], visible }) => achieved.includes(false) && !visible.includes(false),
  schema: z.string(),
  async ask(parts, _, [observation]) {
    const next = await parts.next(observation);
    return next === null ? "done" : next?.sentence;
  },
  judge(row, answer) {
    const { subtasks, achieved = [], ordered } = row;
    const named = [...subtasks.keys()].filter(
      (i) => answer !== undefined && matches(row, answer, subtasks[i]),
    );
    const valid = named.some((i) => (ordered ? i === achieved.indexOf(false) : !achieved[i]));
    const redundant = !valid && named.some((i) => achieved[i]);
    const preparing = !isLadderRow(row) && named.length === 0 && prepares(answer ?? "", row.objects);
    return {
      valid: one(valid),
      redundant: one(redundant),
      preparing: isLadderRow(row) ? undefined : one(preparing),
      invalid: one(!valid && !redundant && !preparing),
    };
  },
  baseline: { name: "always the first subtask", answer: ({ subtasks }) => subtasks[0] },
};

const SCORERS = {
  decomposition,
  verification,
  "state-tracking": stateTracking,
  "next-subgoal": nextSubgoal,
  "grounded-plans": groundedPlans,
  causal,
};
export type ScoreKind = keyof typeof SCORERS;
export const KINDS: Record<ScoreKind, Scorer> = SCORERS;
export const KIND_NAMES = Object.keys(KINDS) as ScoreKind[];
