import { isKnownLabel } from "../../../policies/learned/vocabulary.ts";
import { totalUsage, type Usage } from "../../../results/record.ts";
import type { SystemLabel } from "../../../results/system.ts";
import { InputError, suggest } from "../../../sim/errors.ts";
import { checkOutFolder } from "../../destinations.ts";
import type { Observer } from "../../observer.ts";
import { checkOptions } from "../../run/setup/options.ts";
import { Dataset, type Labels } from "../datasets/reader.ts";
import { sampleRows } from "../datasets/sample.ts";
import { answererFor } from "./answerer.ts";
import { type Answers, fromAnswerer, fromPredictions, variantsOf } from "./gather.ts";
import { KIND_NAMES, KINDS, type ScoreKind, type Scorer } from "./kinds.ts";
import {
  asksLearned,
  type CheckedScoreOptions,
  type ScoreOptions,
  scoreSchema,
  unusedOptions,
} from "./options.ts";
import { type Rates, scoreRows } from "./rates.ts";

export interface ScoreResult extends Usage, SystemLabel {
  kind: ScoreKind;
  /** The rows that were asked about, `errors` and `unanswered` included. */
  rows: number;
  /** Rows that the server failed on, or cut off at the token limit. No rate counts them, and the same call asks again. */
  errors: number;
  /** Rows with no answer, or only part of one. They count as wrong, except in LADDER's verification rates. */
  unanswered: number;
  /** Rows that the task does not apply to, such as a next subgoal when all is done. */
  skipped: number;
  rates: Rates;
  /** In words, the trivial answer behind each rate's `baseline`. */
  baselineAnswer: string;
  /** By tag, family, length and style, or dimension and type. */
  groups: { name: string; rows: number; rates: Rates }[];
  /** The file of answers, which `predictions` takes. */
  answers: string;
}

const asksOracle = ({ planner }: CheckedScoreOptions): boolean => planner?.toLowerCase() === "oracle";

function checkOneAnswerer(name: ScoreKind, options: CheckedScoreOptions): void {
  const { part, reference } = KINDS[name];
  const given = (["model", "planner", "verifier", "predictions"] as const).filter((key) => options[key]);
  const allowed =
    ["model", part, "predictions"].includes(given[0]) ||
    (reference && (asksOracle(options) || asksLearned(options)));
  const third = part ? `, --${part} FILE` : reference ? ", --planner learned, --planner oracle" : "";
  if (given.length !== 1 || !allowed)
    throw new InputError(`score ${name} takes one of --model${third} and --predictions FILE`);
}

function resultOf(
  name: ScoreKind,
  kind: Scorer,
  { answers, rows, scored, file }: Answers,
): Omit<ScoreResult, "skipped" | keyof SystemLabel> {
  const answerOf = ({ id }: Labels): unknown => answers.get(id)?.answer;
  return {
    kind: name,
    rows: rows.length,
    errors: rows.length - scored.length,
    unanswered: scored.filter((row) => [answerOf(row) ?? null].flat().includes(null)).length,
    ...totalUsage(scored.map(({ id }) => answers.get(id))),
    baselineAnswer: kind.baseline.name,
    ...scoreRows(kind, scored, answerOf),
    answers: file,
  };
}

export async function score(
  name: ScoreKind,
  path: string,
  options: ScoreOptions = {},
  observer: Observer = {},
): Promise<ScoreResult> {
  if (!KIND_NAMES.includes(name))
    throw new InputError(`unknown kind of score "${name}". ${suggest(name, KIND_NAMES)}`);
  const kind = KINDS[name];
  const checked = checkOptions(scoreSchema, options);
  checkOutFolder(checked.out);
  checkOneAnswerer(name, checked);
  for (const note of unusedOptions(name, checked)) observer.onNote?.(note);
  const { predictions, workers } = checked;
  const answerer =
    predictions || (kind.reference && asksOracle(checked)) ? undefined : await answererFor(kind, checked);
  const pictures = kind.config === "causal" ? "images" : "image_main";
  const needed = answerer ? [...kind.columns, pictures, ...answerer.columns] : kind.columns;
  const dataset = await Dataset.open(path, kind.config, needed, checked.split);
  const fitting = dataset.rows.filter((row) => kind.applies?.(row) ?? true);
  const sampled = sampleRows(fitting, checked.frames);
  if (sampled.length === 0) throw new InputError(`${path} has no row for ${name}`);
  const rows = variantsOf(kind, sampled);
  const twice = rows.length - sampled.length;
  observer.onNote?.(
    `Scoring ${sampled.length} rows of ${dataset.split}${twice > 0 && !predictions ? `, and ${twice} of them again with the implicit instruction` : ""}`,
  );
  const untrained = asksLearned(checked) ? sampled.filter(({ objects }) => !objects.every(isKnownLabel)) : [];
  if (untrained.length > 0)
    observer.onNote?.(
      `${untrained.length} of them have kinds of object that the shipped planner was not trained for`,
    );
  const given: Answers = answerer
    ? await fromAnswerer(name, answerer, dataset, rows, checked, observer)
    : predictions
      ? fromPredictions(predictions, kind, dataset, rows, observer)
      : {
          name: "oracle",
          answers: new Map(rows.map((row) => [row.id, { answer: kind.reference?.(row) }])),
          rows,
          scored: rows,
          file: path,
        };
  const judging =
    checked.execute && name === "grounded-plans"
      ? await (await import("./execute.ts")).withExecution(
          given.scored,
          ({ id }) => given.answers.get(id)?.answer,
          workers,
          observer,
        )
      : kind;
  const isMarked = answerer?.getsMarks && rows.some(({ mark_point }) => mark_point);
  return {
    name: checked.name ?? given.name,
    oracleParts: isMarked ? ["grounding"] : answerer || predictions ? [] : ["planner"],
    ...resultOf(name, judging, given),
    skipped: dataset.rows.length - fitting.length,
  };
}
