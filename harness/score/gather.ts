// Gets the answers to a dataset's rows: from a file of predictions, or by asking and keeping them.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { IMPLICIT } from "../../results/datasets/columns.ts";
import type { Dataset, Labels } from "../../results/datasets/reader.ts";
import { sha256 } from "../../results/record.ts";
import { type Answered, readAnswers } from "../../results/scores/answers.ts";
import { KINDS, type Kind, type ScoreKind } from "../../results/scores/kinds.ts";
import { isLadders } from "../../results/scores/ladder.ts";
import { InputError } from "../../sim/errors.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "../setup/job.ts";
import { STEP_FORMS } from "../unanswered.ts";
import type { Answerer } from "./answerer.ts";
import { askRows } from "./ask.ts";
import { openKept, SCORES_VERSION } from "./kept.ts";

export const variantsOf = (kind: Kind, rows: readonly Labels[]): Labels[] =>
  rows.flatMap((row) => kind.variants?.(row) ?? row);

function hashOf(dataset: Dataset): string {
  const hash = createHash("sha256").update(JSON.stringify(dataset.files));
  for (const { id, instruction, subtasks, query_idx } of dataset.rows)
    hash.update(JSON.stringify([id, instruction, subtasks, query_idx]));
  return hash.digest("hex");
}

/** What was answered, and the rows that count. */
export interface Answers {
  answers: ReadonlyMap<string, Partial<Answered>>;
  /** `scored` and those that a server failed on. */
  rows: readonly Labels[];
  scored: readonly Labels[];
  file: string;
}

export function fromPredictions(
  file: string,
  kind: Kind,
  dataset: Dataset,
  rows: readonly Labels[],
  observer: Observer,
): Answers {
  const { answers, foreign } = readAnswers(file, kind, variantsOf(kind, dataset.rows));
  const stray =
    foreign.length > 0
      ? `The id "${foreign[0]}" is not in ${dataset.split}. Check the kind, and --split`
      : "It is empty";
  if (answers.size === 0)
    throw new InputError(`${file}: no line has the id of a row, such as "${rows[0].id}". ${stray}`);
  if (foreign.length > 0) observer.onNote?.(`${foreign.length} lines of ${file} are not scored. ${stray}`);
  // LADDER's scorer skips such steps.
  const unread = [...(isLadders(rows[0]) ? [] : answers.values())]
    .flatMap(({ answer }) => answer)
    .filter((step) => kind.part && typeof step === "string" && !readSubgoal(step));
  if (unread.length > 0)
    observer.onNote?.(
      `${unread.length} steps cannot be read, such as ${JSON.stringify(unread[0])}. ${STEP_FORMS}`,
    );
  // A file that answers only one style of instruction is scored on that one.
  const styles = new Set([...answers.keys()].map((id) => id.endsWith(IMPLICIT)));
  const scored = kind.variants ? rows.filter(({ id }) => styles.has(id.endsWith(IMPLICIT))) : rows;
  const doubts = scored.flatMap((row) => {
    const answer = answers.get(row.id)?.answer;
    return (answer !== undefined && kind.doubt?.(row, answer)) || [];
  });
  if (doubts.length > 0) observer.onNote?.(`${doubts.length} lines of ${file} ${doubts[0]}`);
  return { answers, rows: scored, scored, file };
}

export async function fromAnswerer(
  name: ScoreKind,
  answerer: Answerer,
  dataset: Dataset,
  rows: readonly Labels[],
  out: string | undefined,
  observer: Observer,
): Promise<Answers> {
  const kind = KINDS[name];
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
  const file = openKept(out ?? folder, settings);
  const kept = (): Map<string, Answered> => readAnswers(file, kind, variantsOf(kind, dataset.rows)).answers;
  const before = kept();
  const open = rows.filter(({ id }) => !before.has(id));
  if (open.length < rows.length)
    observer.onNote?.(
      `${rows.length - open.length} answers are kept in ${file}. To ask again, choose a new --out`,
    );
  if (open.length > 0) await askRows(kind, dataset, open, answerer, file, observer);
  const answers = kept();
  return { answers, rows, scored: rows.filter(({ id }) => answers.has(id)), file };
}
