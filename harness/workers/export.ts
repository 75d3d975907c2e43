// Renders the rows of a dataset in a worker thread.
import type { MessagePort } from "node:worker_threads";
import type { EpisodeKey } from "../../results/record.ts";
import { readRecord } from "../../results/store/records.ts";
import { randomStream } from "../../scenes/random.ts";
import type { Renderer, RendererName } from "../../sim/render/renderer.ts";
import type { WorldSpec } from "../../sim/spec.ts";
import type { QuestionSpec, Rejection } from "../benchmarks/causal/rows.ts";
import type { Provenance, RowInput } from "../benchmarks/datasets/origin.ts";
import type { Row } from "../benchmarks/datasets/parquet.ts";
import { type Aspect, variedRecord } from "../benchmarks/datasets/vary.ts";
import { questionsOf, type Tag } from "../benchmarks/ladder/questions.ts";
import { type Survey, survey } from "../benchmarks/ladder/selection.ts";
import type { LerobotPiece, PieceSpec } from "../benchmarks/lerobot/frames.ts";
import type { Omission } from "../benchmarks/plans/omissions.ts";
import { callHost } from "./host.ts";
import { rendererFor } from "./loaded-system.ts";

interface Stored {
  folder: string;
  key: EpisodeKey;
  vary?: Aspect[];
}

interface Drawing extends Stored {
  provenance: Provenance;
  renderer: RendererName;
  side: number;
  port: MessagePort;
}

export const surveyFrames = (input: Stored & { tags: Tag[]; keepHidden: boolean }): Survey =>
  survey(variedRecord(readRecord(input.folder, input.key), input.vary), input.tags, input.keepHidden);

function open<Input extends Drawing>(input: Input): Omit<Input, "renderer"> & RowInput {
  const record = variedRecord(readRecord(input.folder, input.key), input.vary);
  return { ...input, record, renderer: rendererFor(input, callHost(input.port), record.scene.world) };
}

/** Returns a `subtask_states` row for each chosen question, or the `decomposition` row if `questions` is absent. */
export async function drawRows(
  input: Drawing & { questions?: { tags: Tag[]; chosen: number[] } },
): Promise<Row[]> {
  const { decompositionRow, subtaskStateRow } = await import("../benchmarks/ladder/rows.ts");
  const { questions, ...episode } = open(input);
  if (!questions) return [await decompositionRow(episode)];
  const rows: Row[] = [];
  const all = questionsOf(episode.record, questions.tags);
  for (const index of questions.chosen) rows.push(await subtaskStateRow(episode, all[index]));
  return rows;
}

export const drawPlan = async (input: Drawing): Promise<Row | Omission> =>
  (await import("../benchmarks/plans/rows.ts")).groundedRow(open(input));

export const drawObjects = async (input: Drawing & { count: number }): Promise<Row[]> =>
  (await import("../benchmarks/objects/rows.ts")).objectRows(open(input), input.count);

/** How many candidate questions are tried on one episode before it is given up. */
const DRAFTS = 5;

/** Makes the causal question that `spec` specifies. `tried` counts the episodes on which that has already failed. */
export async function drawQuestion(
  input: Drawing & { spec: QuestionSpec; tried: number },
): Promise<{ row?: Row; rejections: Rejection[] }> {
  const { folder, key, provenance, spec, tried, side, port, vary } = input;
  const record = readRecord(folder, key);
  const { causalRow } = await import("../benchmarks/causal/rows.ts");
  const random = randomStream(provenance.digest, spec.index, `question ${spec.type} ${tried}`);
  const drawing = {
    rendererFor: (world: WorldSpec): Renderer => rendererFor(input, callHost(port), world),
    side,
    vary,
  };
  const rejections: Rejection[] = [];
  while (rejections.length < DRAFTS) {
    const row = await causalRow(record, provenance, spec, random, drawing);
    if (typeof row !== "string") return { row, rejections };
    rejections.push(row);
  }
  return { rejections };
}

export async function drawFrames(input: Drawing & PieceSpec): Promise<LerobotPiece> {
  const { record, renderer } = open(input);
  return (await import("../benchmarks/lerobot/frames.ts")).lerobotPiece(record, renderer, input);
}
