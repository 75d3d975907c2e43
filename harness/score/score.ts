// Scores a model, a module, an ONNX verifier or a file of predictions on a dataset.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { Dataset, type Labels } from "../../results/datasets/reader.ts";
import { sampleRows } from "../../results/datasets/sample.ts";
import { sha256, type Usage } from "../../results/record.ts";
import { type Answered, readAnswers } from "../../results/scores/answers.ts";
import { KIND_NAMES, KINDS, type KindName } from "../../results/scores/kinds.ts";
import { type Rates, scoreRows } from "../../results/scores/rates.ts";
import { sum } from "../../results/statistics.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { checkOptions } from "../setup/options.ts";
import { answererFor } from "./answerer.ts";
import { askRows } from "./ask.ts";
import { openKept, SCORES_VERSION } from "./kept.ts";
import { type CheckedScoreOptions, type ScoreOptions, scoreSchema } from "./options.ts";

export interface ScoreResult extends Usage {
  kind: KindName;
  /** Those that were asked about, `errors` and `unanswered` included. */
  rows: number;
  /** Rows that the server failed on. No rate counts them, and the same call asks again. */
  errors: number;
  /** Rows with no answer. They count as wrong. */
  unanswered: number;
  /** Rows that the task does not apply to, such as a next subgoal when all is done. */
  skipped: number;
  rates: Rates;
  /** The trivial answer behind each rate's `baseline`. */
  baseline: string;
  /** By tag, or for decomposition by family. */
  groups: { name: string; rows: number; rates: Rates }[];
  /** The file of answers, which `predictions` takes. */
  answers: string;
}

function checkOneAnswerer(name: KindName, options: CheckedScoreOptions): void {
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
  name: KindName,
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
    unanswered: scored.filter((row) => answerOf(row) === undefined).length,
    queries: total("queries"),
    refused: total("refused"),
    unusable: total("unusable"),
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    baseline: KINDS[name].baseline.name,
    ...scoreRows(KINDS[name], scored, answerOf),
  };
}

export async function score(
  name: KindName,
  path: string,
  options: ScoreOptions = {},
  observer: Observer = {},
): Promise<ScoreResult> {
  if (!KIND_NAMES.includes(name))
    throw new InputError(`unknown kind of score "${name}". ${suggest(name, KIND_NAMES)}`);
  const kind = KINDS[name];
  const checked = checkOptions(scoreSchema, options);
  checkOneAnswerer(name, checked);
  const answerer = checked.predictions ? undefined : await answererFor(kind, checked);
  const needed = answerer ? [...kind.columns, "image_main", ...answerer.columns] : kind.columns;
  const dataset = await Dataset.open(path, kind.config, needed, checked.split);
  const fitting = dataset.rows.filter((row) => kind.applies?.(row) ?? true);
  const rows = sampleRows(fitting, checked.frames);
  if (rows.length === 0) throw new InputError(`${path} has no row for ${name}`);
  const skipped = dataset.rows.length - fitting.length;
  observer.onNote?.(`Scoring ${rows.length} rows of ${dataset.files[0][0].replace(/-\d+-of-.*/, "")}`);

  if (!answerer) {
    const file = checked.predictions ?? "";
    const { answers, foreign } = readAnswers(file, kind, dataset.rows);
    if (answers.size === 0)
      throw new InputError(`${file}: no line has the id of a row, such as "${rows[0].id}". See --split`);
    if (foreign > 0) observer.onNote?.(`${foreign} lines of ${file} are for rows that are not in this split`);
    return { ...resultOf(name, rows, rows, answers), skipped, answers: file };
  }
  const settings = {
    formatVersion: SCORES_VERSION,
    kind: name,
    dataset: hashOf(dataset),
    ...answerer.identity,
  };
  const file = openKept(
    checked.out ?? join("runs", "scores", `${name}-${sha256(JSON.stringify(settings)).slice(0, 12)}`),
    settings,
  );
  const kept = (): Map<string, Answered> => readAnswers(file, kind, dataset.rows).answers;
  const before = kept();
  const open = rows.filter(({ id }) => !before.has(id));
  if (open.length < rows.length)
    observer.onNote?.(`${rows.length - open.length} answers are kept in ${file}`);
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
