// Exports the config `causal`.
import { LETTERS } from "../../../policies/vlm/questions.ts";
import { inShard } from "../../../results/store/plan.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Row } from "../datasets/parquet.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import type { ExportWorkers } from "../export/workers.ts";
import { exportConfig, type SplitShare, type SplitWork } from "../export/write.ts";
import type { QuestionSpec, Rejection } from "./rows.ts";
import { QUESTION_TYPES } from "./types/index.ts";

const TYPES = QUESTION_TYPES.length;
/** A row whose drafts are all rejected is tried on another episode, up to this many. */
const EPISODES_TRIED = 4;

/** The types take turns. Within a type, each four rows have each letter once, in a random order. */
function specOfRow(row: number, split: string): QuestionSpec {
  const [type, index] = [row % TYPES, Math.floor(row / TYPES)];
  const letters = shuffled(randomStream(split, Math.floor(index / LETTERS.length), `letters ${type}`), [
    ...LETTERS.keys(),
  ]);
  return { type, index, letter: letters[index % LETTERS.length] };
}

export function exportCausal(
  sources: Sources,
  options: Checked<"causal">,
  observer: Observer,
): Promise<ExportResult> {
  const isOwn = inShard(options.shard);
  const tally = {
    types: Object.fromEntries(QUESTION_TYPES.map(({ type }) => [type, 0])),
    rejected: { crowded: 0, illegible: 0, unproven: 0 } satisfies Record<Rejection, number>,
  };
  function plan({ split, episodes, frames }: SplitShare, { pool, draw }: ExportWorkers): SplitWork {
    const count = Number.isFinite(frames) ? frames : TYPES * episodes.length;
    const order = shuffled(randomStream(split, 0, "episodes"), episodes);
    // Whole rounds of the types go to a shard, so that each has all of them.
    function* rowNumbers(): Generator<number> {
      for (let row = 0; row < count; row++) if (isOwn(Math.floor(row / TYPES))) yield row;
    }
    async function make(number: number): Promise<{ row?: Row; rejections: Rejection[]; source: Source }> {
      const spec = specOfRow(number, split);
      const rejections: Rejection[] = [];
      for (let tried = 0; ; tried++) {
        const source =
          order[(spec.index + spec.type * Math.ceil(order.length / TYPES) + tried) % order.length];
        const made = await draw("drawQuestion", { ...source, spec, tried });
        rejections.push(...made.rejections);
        if (made.row || tried === EPISODES_TRIED - 1) return { row: made.row, rejections, source };
      }
    }
    async function* batches(): SplitWork["batches"] {
      for await (const { row, rejections, source } of pool.inOrder(rowNumbers(), make)) {
        for (const why of rejections) tally.rejected[why]++;
        if (row) tally.types[row.type as string]++;
        else
          observer.onNote?.(
            `A question for ${split} is given up, after ${rejections.length} rejected drafts`,
          );
        yield { rows: row ? [row] : [], source: source.provenance.digest };
      }
    }
    let units = 0;
    for (const _ of rowNumbers()) units++;
    if (units === 0)
      throw new InputError(
        `no question of ${split} falls to --shard ${options.shard}. Shards take ${TYPES} at a time, and it has ${count}. Use more --frames, or fewer shards`,
      );
    return { units, batches: batches() };
  }
  const whyEmpty = (split: string): string =>
    `every draft of a question for ${split} was rejected. Use more --frames, or other runs`;
  const job = { episodes: sources.episodes, unit: TYPES, plan, tally, whyEmpty };
  return exportConfig({ config: "causal", ...job }, sources, options, observer);
}
