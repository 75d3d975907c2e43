// LADDER's four offline tasks: what each needs, how the parts answer it, and how an answer is judged.
import { z } from "zod";
import type { Marks, Sight, Subgoal, Verifier } from "../../policies/parts.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { countNeeded, track } from "../../policies/switching/tracking.ts";
import { BENCHMARK, type Config } from "../datasets/columns.ts";
import type { Labels } from "../datasets/reader.ts";
import { prepares, sameObject, sameStep } from "./match.ts";

/** What answers. Undefined is no answer, and a next subgoal of null says that all is done. */
export interface Parts extends Verifier {
  decompose(sight: Sight): Promise<Subgoal[] | undefined>;
  next(sight: Sight): Promise<Subgoal | null | undefined>;
}

/** For each rate that a row counts toward, its hits and tries. */
export type Credit = Record<string, readonly [hits: number, tries: number] | undefined>;

export interface Kind<Answer = unknown> {
  config: Config;
  part: "planner" | "verifier";
  columns: string[];
  /** A row has marks only for its queried subtask. */
  givesMarks?: true;
  rates: string[];
  applies?(row: Labels): boolean;
  schema(row: Labels): z.ZodType<Answer>;
  ask(parts: Parts, row: Labels, sight: Sight, marks?: Marks): Promise<Answer | undefined>;
  /** No answer is wrong, whatever the label. */
  judge(row: Labels, answer: Answer | undefined): Credit;
  baseline: { name: string; answer(row: Labels): Answer };
}

const one = (hit: boolean): [number, number] => [Number(hit), 1];
const isOurs = ({ benchmark }: Labels): boolean => benchmark === BENCHMARK;
const objectsOf = (row: Labels): string[] | undefined => (isOurs(row) ? row.objects : undefined);
const matches = (row: Labels, said: string, truth: string): boolean => sameStep(said, truth, objectsOf(row));
const planOf = ({ subtasks }: Labels): Subgoal[] =>
  subtasks.map((sentence) => readSubgoal(sentence) ?? { verb: "put", object: sentence, sentence });
const yesOrNo = z.preprocess((value) => (value === 0 || value === 1 ? Boolean(value) : value), z.boolean());

const decomposition: Kind<string[]> = {
  config: "decomposition",
  part: "planner",
  columns: ["ordered"],
  rates: ["exact", "order"],
  schema: () => z.array(z.string()).max(1000),
  ask: async (parts, _, sight) => (await parts.decompose(sight))?.map(({ sentence }) => sentence),
  judge(row, answer = []) {
    const left = [...row.subtasks];
    const served = answer.flatMap((said): (string | undefined)[] => {
      const at = left.findIndex((truth) => matches(row, said, truth));
      if (at >= 0) return left.splice(at, 1);
      const handles = (truth: string): boolean => sameObject(said, truth, row.objects);
      const undoes = isOurs(row) && row.subtasks.some(handles) && !left.some(handles);
      return prepares(said, objectsOf(row)) && !undoes ? [] : [undefined];
    });
    const exact = left.length === 0 && served.length === row.subtasks.length;
    const inOrder = exact && served.every((said = "", i) => matches(row, said, row.subtasks[i]));
    return { exact: one(exact), order: row.ordered ? one(inOrder) : undefined };
  },
  baseline: { name: "the instruction as the only step", answer: ({ instruction }) => [instruction] },
};

const verification: Kind<boolean> = {
  config: "subtask_states",
  part: "verifier",
  columns: ["query_idx", "label"],
  givesMarks: true,
  rates: ["truePositive", "trueNegative", "accuracy"],
  schema: () => yesOrNo,
  async ask(parts, row, observation, marks) {
    const plan = planOf(row);
    const count = await parts.count({ observation, subgoal: plan[row.query_idx], marks });
    return count === undefined ? undefined : count >= countNeeded(plan, row.query_idx);
  },
  judge: ({ label }, answer) => ({
    [label ? "truePositive" : "trueNegative"]: one(answer === label),
    accuracy: one(answer === label),
  }),
  baseline: { name: 'always "not done"', answer: () => false },
};

const stateTracking: Kind<(boolean | null)[]> = {
  config: "subtask_states",
  part: "verifier",
  columns: ["achieved"],
  rates: ["frames", "subgoals"],
  applies: ({ visible }) => visible.length === 0 || visible.includes(true),
  schema: ({ subtasks }) =>
    z
      .array(yesOrNo.nullable())
      .length(subtasks.length, `expected ${subtasks.length} states, one for each subtask`),
  async ask(parts, row, sight) {
    const plan = planOf(row);
    const states = await track(parts, sight, plan, [...plan.keys()]);
    return states.every((state) => state === undefined) ? undefined : states.map((state) => state ?? null);
  },
  judge({ achieved = [], visible }, answer = []) {
    const judged = [...achieved.keys()].filter((i) => visible[i] !== false);
    const right = judged.filter((i) => answer[i] === achieved[i]).length;
    return { frames: one(right === judged.length), subgoals: [right, judged.length] };
  },
  baseline: { name: 'always "not done"', answer: ({ subtasks }) => subtasks.map(() => false) },
};

const nextSubgoal: Kind<string> = {
  config: "subtask_states",
  part: "planner",
  columns: ["achieved", "ordered"],
  rates: ["valid", "redundant", "preparing", "invalid"],
  applies: ({ achieved = [], visible }) => achieved.includes(false) && !visible.includes(false),
  schema: () => z.string(),
  async ask(parts, _, sight) {
    const next = await parts.next(sight);
    return next === null ? "done" : next?.sentence;
  },
  judge(row, answer) {
    const { subtasks, achieved = [], ordered } = row;
    const named = [...subtasks.keys()].filter(
      (i) => answer !== undefined && matches(row, answer, subtasks[i]),
    );
    const valid = named.some((i) => (ordered ? i === achieved.indexOf(false) : !achieved[i]));
    const redundant = !valid && named.some((i) => achieved[i]);
    const preparing = isOurs(row) && named.length === 0 && prepares(answer ?? "", row.objects);
    return {
      valid: one(valid),
      redundant: one(redundant),
      preparing: isOurs(row) ? one(preparing) : undefined,
      invalid: one(!valid && !redundant && !preparing),
    };
  },
  baseline: { name: "always the first subtask", answer: ({ subtasks }) => subtasks[0] },
};

export const KIND_NAMES = ["decomposition", "verification", "state-tracking", "next-subgoal"] as const;
export type ScoreKind = (typeof KIND_NAMES)[number];

export const KINDS: Record<ScoreKind, Kind> = {
  decomposition,
  verification,
  "state-tracking": stateTracking,
  "next-subgoal": nextSubgoal,
};
