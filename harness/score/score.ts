// Scores a model, a module, an ONNX verifier or a file of predictions on a dataset.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { Dataset, type Labels } from "../../results/datasets/reader.ts";
import { sampleRows } from "../../results/datasets/sample.ts";
import { sha256, type Usage } from "../../results/record.ts";
import { type Answered, readAnswers } from "../../results/scores/answers.ts";
import { KIND_NAMES, KINDS, type ScoreKind } from "../../results/scores/kinds.ts";
import { type Rates, scoreRows } from "../../results/scores/rates.ts";
import { sum } from "../../results/statistics.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "../setup/job.ts";
import { checkOptions } from "../setup/options.ts";
import { STEP_FORMS } from "../unanswered.ts";
import { answererFor } from "./answerer.ts";
import { askRows } from "./ask.ts";
import { openKept, SCORES_VERSION } from "./kept.ts";
import { type CheckedScoreOptions, type ScoreOptions, scoreSchema, unusedOptions } from "./options.ts";

export interface ScoreResult extends Usage {
  kind: ScoreKind;
  /** Those that were asked about, `errors` and `unanswered` included. */
  rows: number;
  /** Rows that the server failed on. No rate counts them, and the same call asks again. */
  errors: number;
  /** Rows with no answer, or only part of one. They count as wrong. */
  unanswered: number;
  /** Rows that the task does not apply to, such as a next subgoal when all is done. */
  skipped: number;
  rates: Rates;
  /** In words, the trivial answer behind each rate's `baseline`. */
  baselineAnswer: string;
  /** By tag, or for decomposition by family. */
  groups: { name: string; rows: number; rates: Rates }[];
  /** The file of answers, which `predictions` takes. */
  answers: string;
}

function checkOneAnswerer(name: ScoreKind, options: CheckedScoreOptions): void {
  const { part } = KINDS[name];
  const given = (["model", "planner", "verifier", "predictions"] as const).filter((key) => options[key]);
  if (given.length !== 1 || !["model", part, "predictions"].includes(given[0]))
    throw new InputError(`score ${name} takes one of --model, --${part} FILE and --predictions FILE`);
}

function hashOf(dataset: Dataset): string {
  const hash = createHash("sha256").update(JSON.stringify(dataset.files));
  for (const { id, instruction, subtasks, query_idx } of dataset.rows)
    hash.update(JSON.stringify([id, instruction, subtasks, query_idx]));
  return hash.digest("hex");
}

function resultOf(
  name: ScoreKind,
  rows: readonly Labels[],
  scored: readonly Labels[],
  answers: ReadonlyMap<string, Answered>,
): Omit<ScoreResult, "skipped" | "answers"> {
  const total = (key: keyof Usage): number => sum(scored.map(({ id }) => answers.get(id)?.[key] ?? 0));
  const answerOf = ({ id }: Labels): unknown => answers.get(id)?.answer;
  return {
    kind: name,
    rows: rows.length,
    errors: rows.length - scored.length,
    unanswered: scored.filter((row) => [answerOf(row) ?? null].flat().includes(null)).length,
    queries: total("queries"),
    refused: total("refused"),
    unusable: total("unusable"),
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    baselineAnswer: KINDS[name].baseline.name,
    ...scoreRows(KINDS[name], scored, answerOf),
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
  checkOneAnswerer(name, checked);
  for (const note of unusedOptions(checked)) observer.onNote?.(note);
  const answerer = checked.predictions ? undefined : await answererFor(kind, checked);
  const needed = answerer ? [...kind.columns, "image_main", ...answerer.columns] : kind.columns;
  const dataset = await Dataset.open(path, kind.config, needed, checked.split);
  const fitting = dataset.rows.filter((row) => kind.applies?.(row) ?? true);
  const rows = sampleRows(fitting, checked.frames);
  if (rows.length === 0) throw new InputError(`${path} has no row for ${name}`);
  const skipped = dataset.rows.length - fitting.length;
  observer.onNote?.(`Scoring ${rows.length} rows of ${dataset.split}`);

  if (!answerer) {
    const file = checked.predictions ?? "";
    const { answers, foreign } = readAnswers(file, kind, dataset.rows);
    const stray =
      foreign.length > 0 ? `The id "${foreign[0]}" is not in ${dataset.split}. See --split` : "It is empty";
    if (answers.size === 0)
      throw new InputError(`${file}: no line has the id of a row, such as "${rows[0].id}". ${stray}`);
    if (foreign.length > 0) observer.onNote?.(`${foreign.length} lines of ${file} are not scored. ${stray}`);
    const unread = [...answers.values()]
      .flatMap(({ answer }) => answer)
      .filter((step) => typeof step === "string" && !readSubgoal(step));
    if (unread.length > 0)
      observer.onNote?.(
        `${unread.length} steps cannot be read, such as ${JSON.stringify(unread[0])}. ${STEP_FORMS}`,
      );
    return { ...resultOf(name, rows, rows, answers), skipped, answers: file };
  }
  const settings = {
    formatVersion: SCORES_VERSION,
    kind: name,
    dataset: hashOf(dataset),
    ...answerer.identity,
  };
  const stem = join("scores", `${name}-${answerer.name.replace(/[^\w.]+/g, "-").slice(0, 60)}-`);
  const folder = answerer.identified
    ? join("runs", stem + sha256(JSON.stringify(settings)).slice(0, 12))
    : newFolder(stem);
  const file = openKept(checked.out ?? folder, settings);
  const kept = (): Map<string, Answered> => readAnswers(file, kind, dataset.rows).answers;
  const before = kept();
  const open = rows.filter(({ id }) => !before.has(id));
  if (open.length < rows.length)
    observer.onNote?.(
      `${rows.length - open.length} answers are kept in ${file}. To ask again, choose a new --out`,
    );
  if (open.length > 0) await askRows(kind, dataset, open, answerer, file, observer);
  const answers = kept();
  return {
    ...resultOf(
      name,
      rows,
      rows.filter(({ id }) => answers.has(id)),
      answers,
    ),
    skipped,
    answers: file,
  };
}
