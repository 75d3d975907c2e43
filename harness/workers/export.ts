// Renders the rows of a dataset in a worker thread.
import type { MessagePort } from "node:worker_threads";
import type { EpisodeKey } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import { randomStream } from "../../scenes/random.ts";
import type { Renderer, RendererName } from "../../sim/render/renderer.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import type { QuestionSpec, Rejection } from "../benchmarks/causal/rows.ts";
import type { Row } from "../benchmarks/datasets/parquet.ts";
import { questionsOf, type Tag } from "../benchmarks/ladder/moments.ts";
import type { Provenance } from "../benchmarks/ladder/rows.ts";
import { survey } from "../benchmarks/ladder/selection.ts";
import type { LerobotFrame } from "../benchmarks/lerobot/frames.ts";
import type { Omission } from "../benchmarks/plans/omissions.ts";
import { callHost } from "./host.ts";
import { rendererFor } from "./loaded-system.ts";

interface Stored {
  folder: string;
  key: EpisodeKey;
}

interface Drawing extends Stored {
  renderer: RendererName;
  side: number;
  port: MessagePort;
}

export const surveyFrames = ({
  folder,
  key,
  tags,
  keepHidden,
}: Stored & { tags: Tag[]; keepHidden: boolean }): number[] =>
  survey(readRecord(folder, key), tags, keepHidden);

/** Returns a `subtask_states` row for each chosen question, or the `decomposition` row if `questions` is absent. */
export async function drawRows(
  input: Drawing & { provenance: Provenance; questions?: { tags: Tag[]; chosen: boolean[] } },
): Promise<Row[]> {
  const { folder, key, provenance, side, port, questions } = input;
  const record = readRecord(folder, key);
  const { EpisodeRows } = await import("../benchmarks/ladder/rows.ts");
  const drawer = new EpisodeRows(
    record,
    provenance,
    rendererFor(input, callHost(port), record.scene.world),
    side,
  );
  if (!questions) return [await drawer.scene()];
  const rows: Row[] = [];
  for (const [i, question] of questionsOf(record, questions.tags).entries())
    if (questions.chosen[i]) rows.push(await drawer.state(question));
  return rows;
}

export async function drawPlan(input: Drawing & { provenance: Provenance }): Promise<Row | Omission> {
  const { folder, key, provenance, side, port } = input;
  const record = readRecord(folder, key);
  const { groundedRow } = await import("../benchmarks/plans/rows.ts");
  return groundedRow(record, provenance, rendererFor(input, callHost(port), record.scene.world), side);
}

/** How many candidate questions are tried on one episode before it is given up. */
const DRAFTS = 5;

/** Makes the causal question that `slot` specifies. `tried` counts the episodes on which that has already failed. */
export async function drawQuestion(
  input: Drawing & { provenance: Provenance; slot: QuestionSpec; tried: number },
): Promise<{ row?: Row; rejections: Rejection[] }> {
  const { folder, key, provenance, slot, tried, side, port } = input;
  const record = readRecord(folder, key);
  const { causalRow } = await import("../benchmarks/causal/rows.ts");
  const random = randomStream(provenance.digest, slot.index, `question ${slot.type} ${tried}`);
  const drawing = {
    rendererFor: (spec: WorldSpec): Renderer => rendererFor(input, callHost(port), spec),
    side,
  };
  const rejections: Rejection[] = [];
  while (rejections.length < DRAFTS) {
    const row = await causalRow(record, provenance, slot, random, drawing);
    if (typeof row !== "string") return { row, rejections };
    rejections.push(row);
  }
  return { rejections };
}

export async function drawFrames(
  input: Drawing & { steps: [number, number]; images: string[] },
): Promise<{ instruction: string; sentences: string[]; frames: LerobotFrame[] }> {
  const { folder, key, steps, images, side, port } = input;
  const record = readRecord(folder, key);
  const { scene } = record;
  const { lerobotFrames } = await import("../benchmarks/lerobot/frames.ts");
  return {
    instruction: scene.instruction,
    sentences: scene.goals.map(({ sentence }) => sentence),
    frames: await lerobotFrames(record, steps, rendererFor(input, callHost(port), scene.world), images, side),
  };
}
