// Asks about the rows that have no answer yet.

import { appendFileSync } from "node:fs";
import type { Marks } from "../../../policies/parts.ts";
import { usageOf } from "../../../results/record.ts";
import { REFERENCE_SIDE } from "../../../scenes/placement/workspace.ts";
import { AgentFault, InfrastructureError } from "../../../sim/errors.ts";
import { sharp } from "../../../sim/png.ts";
import type { Observer } from "../../observer.ts";
import { ERRORS_TO_GIVE_UP } from "../../run/episode-runner.ts";
import { describeUnanswered } from "../../run/unanswered.ts";
import { observationsOf } from "../datasets/observations.ts";
import type { Dataset, Labels, Pictures } from "../datasets/reader.ts";
import type { Session } from "./answerer.ts";
import type { Scorer } from "./kinds.ts";
import { isLadderRow, readLadderStep } from "./ladder.ts";

/** Parts get marks at 224 px, whatever the picture's size. */
async function marksOf(
  { mark_point: point, mark_box: box }: Labels,
  { main }: Pictures,
): Promise<Marks | undefined> {
  if (!point || !box) return undefined;
  const zoom = REFERENCE_SIDE / (await sharp(main).metadata()).height;
  const [x, y, left, top, right, bottom] = [...point, ...box].map((value) => value * zoom);
  return { point: [x, y], box: [left, top, right, bottom] };
}

async function* withPictures(
  kind: Scorer,
  dataset: Dataset,
  rows: readonly Labels[],
): AsyncGenerator<[Labels, Pictures]> {
  const ids = new Set(rows.map(({ id }) => id));
  const asked = (row: Labels): Labels[] => (kind.variants?.(row) ?? [row]).filter(({ id }) => ids.has(id));
  for await (const [row, pictures] of dataset.withPictures(
    new Set(dataset.rows.filter((row) => asked(row).length > 0)),
  ))
    for (const variant of asked(row)) yield [variant, pictures];
}

/** Appends each answer to `path`. A row that the server fails on gets no line. Each kind of trouble is noted once. */
export async function askRows(
  kind: Scorer,
  dataset: Dataset,
  rows: readonly Labels[],
  session: Session,
  path: string,
  observer: Observer,
): Promise<void> {
  const pending = withPictures(kind, dataset, rows);
  const notes = new Map<string, string>();
  let [done, errorsInARow] = [0, 0];
  const note = (topic: string, text: string): void => void notes.set(topic, notes.get(topic) ?? text);

  async function answerRow(row: Labels, pictures: Pictures): Promise<void> {
    const { parts, queries } = session.partsFor(
      row.id,
      kind.part === "planner" && isLadderRow(row) ? readLadderStep : undefined,
    );
    let answer: unknown;
    try {
      answer = await kind.ask(parts, row, observationsOf(row, pictures), await marksOf(row, pictures));
    } catch (thrown) {
      session.check?.();
      if (!(thrown instanceof AgentFault || thrown instanceof InfrastructureError)) throw thrown;
      note(thrown.name, `On the row ${row.id}, ${thrown.message}`);
      if (thrown instanceof InfrastructureError) return void errorsInARow++;
    }
    errorsInARow = 0;
    const unanswered = queries.find(({ status }) => status !== "answered");
    if (unanswered) {
      const isPlan = kind.config === "grounded_plans" && unanswered.kind === "decomposition";
      note("unanswered", describeUnanswered(isPlan ? { ...unanswered, kind: "grounded-plan" } : unanswered));
    }
    const said = queries.map(({ prompt, answer, status, cut }) => ({ prompt, answer, status, cut }));
    appendFileSync(
      path,
      `${JSON.stringify({ id: row.id, answer: answer ?? null, ...usageOf(queries), said })}\n`,
    );
  }

  const lane = async (): Promise<void> => {
    for await (const [row, pictures] of pending) {
      await answerRow(row, pictures);
      observer.onProgress?.(++done, rows.length);
      if (errorsInARow >= ERRORS_TO_GIVE_UP) return;
    }
  };
  observer.onProgress?.(0, rows.length);
  const ends = await Promise.allSettled(Array.from({ length: session.lanes }, lane));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  for (const text of notes.values()) observer.onNote?.(text);
}
