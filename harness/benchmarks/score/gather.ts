// Gets the answers to a dataset's rows: from a file of predictions, or by asking and keeping them.
import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { readSubgoal } from "../../../policies/subgoal-text.ts";
import { InputError } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import type { Observer } from "../../observer.ts";
import { STEP_FORMS } from "../../run/unanswered.ts";
import { checkName, generateName } from "../../system-name.ts";
import { IMPLICIT } from "../datasets/columns.ts";
import type { Dataset, Labels } from "../datasets/reader.ts";
import type { Answerer } from "./answerer.ts";
import { type Answered, readAnswers } from "./answers.ts";
import { askRows } from "./ask.ts";
import { checkSettings, openAnswers, readKept, SCORES_VERSION, writeKept } from "./folder.ts";
import { KINDS, type ScoreKind, type Scorer } from "./kinds.ts";
import { isLadderRow } from "./ladder.ts";

export const variantsOf = (kind: Scorer, rows: readonly Labels[]): Labels[] =>
  rows.flatMap((row) => kind.variants?.(row) ?? row);

function hashOf(dataset: Dataset): string {
  const hash = createHash("sha256").update(JSON.stringify(dataset.files));
  for (const { id, instruction, subtasks, query_idx } of dataset.rows)
    hash.update(JSON.stringify([id, instruction, subtasks, query_idx]));
  return hash.digest("hex");
}

/** What was answered, and the rows that count. */
export interface Answers {
  /** The name of the system that answered. */
  name: string;
  answers: ReadonlyMap<string, Partial<Answered>>;
  /** `scored` and those that a server failed on. */
  rows: readonly Labels[];
  scored: readonly Labels[];
  file: string;
}

export function fromPredictions(
  file: string,
  kind: Scorer,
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
  const unread = [...(isLadderRow(rows[0]) ? [] : answers.values())]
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
  return { name: basename(file), answers, rows: scored, scored, file };
}

const fileName = (name: string): string => name.replace(/[^\w.]+/g, "-").slice(0, 60);

export async function fromAnswerer(
  kindName: ScoreKind,
  planned: Answerer,
  dataset: Dataset,
  rows: readonly Labels[],
  options: { out?: string; name?: string },
  observer: Observer,
): Promise<Answers> {
  const kind = KINDS[kindName];
  const about = { formatVersion: SCORES_VERSION, kind: kindName, dataset: hashOf(dataset) };
  const newName = options.name ?? generateName(fileName(planned.name), planned.identity, planned.doubt);
  const hash = sha256(JSON.stringify([about, planned.identity, newName])).slice(0, 12);
  const folder = options.out ?? join("runs", "scores", `${kindName}-${fileName(newName)}-${hash}`);
  const earlier = readKept(folder);
  const answerer = (earlier && planned.resuming?.(earlier)) ?? planned;
  const name = earlier ? (earlier.name ?? planned.name) : newName;
  if (earlier) {
    checkSettings(folder, earlier, { ...about, ...answerer.identity });
    checkName(`${folder} holds answers`, name, options.name, answerer.doubt);
  }
  // A new folder is described only once the server has settled how it is asked.
  let session = earlier ? undefined : await answerer.open(folder, observer);
  try {
    if (session) writeKept(folder, { ...about, name, ...(session.identity ?? answerer.identity) });
    observer.onName?.(name, answerer.doubt !== undefined);
    const file = openAnswers(folder);
    const kept = (): Map<string, Answered> => readAnswers(file, kind, variantsOf(kind, dataset.rows)).answers;
    const before = kept();
    const open = rows.filter(({ id }) => !before.has(id));
    if (open.length < rows.length)
      observer.onNote?.(
        `${rows.length - open.length} answers are kept in ${file}. To ask again, choose a new --out`,
      );
    if (open.length > 0) {
      session ??= await answerer.open(folder, observer);
      await askRows(kind, dataset, open, session, file, observer);
    }
    const answers = kept();
    return { name, answers, rows, scored: rows.filter(({ id }) => answers.has(id)), file };
  } finally {
    session?.close?.();
  }
}
