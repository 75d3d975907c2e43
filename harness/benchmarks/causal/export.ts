// Exports the config `causal`.
import { LETTERS } from "../../../policies/vlm/questions.ts";
import { inShard } from "../../../results/store/plan.ts";
import { randomStream, shuffled } from "../../../scenes/random.ts";
import { InputError } from "../../../sim/errors.ts";
import type { Observer } from "../../observer.ts";
import type { Checked, ExportResult } from "../export/options.ts";
import type { Source, Sources } from "../export/sources.ts";
import { withStudio } from "../export/studio.ts";
import { checkOut, divide, type Part, type Share, sideOf, write } from "../export/write.ts";
import type { QuestionSpec, Rejection } from "./rows.ts";
import { QUESTION_TYPES } from "./types/index.ts";

const TYPES = QUESTION_TYPES.length;
/** A slot moves on through so many episodes while its drafts are rejected. */
const EPISODES_TRIED = 4;

/** The types take turns. Within a type, each four rows have each letter once, in a random order. */
function slotAt(place: number, split: string): QuestionSpec {
  const [type, index] = [place % TYPES, Math.floor(place / TYPES)];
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
  checkOut("causal", options);
  const shares = divide(sources.episodes, options, TYPES);
  const isOwn = inShard(options.shard);
  const tally = {
    types: Object.fromEntries(QUESTION_TYPES.map(({ type }) => [type, 0])),
    rejected: { crowded: 0, illegible: 0, unproven: 0 } satisfies Record<Rejection, number>,
  };
  return withStudio(Number.POSITIVE_INFINITY, options, ({ pool, renderer, withPort }) => {
    const partOf = ({ split, episodes, frames }: Share): Part => {
      const count = Number.isFinite(frames) ? frames : TYPES * episodes.length;
      const order = shuffled(randomStream(split, 0, "episodes"), episodes);
      // Whole rounds of the types go to a shard, so that each has all of them.
      function* places(): Generator<number> {
        for (let place = 0; place < count; place++) if (isOwn(Math.floor(place / TYPES))) yield place;
      }
      const make = async (
        place: number,
      ): Promise<Awaited<ReturnType<typeof pool.call<"drawQuestion">>> & { source: Source }> => {
        const slot = slotAt(place, split);
        const rejections: Rejection[] = [];
        for (let tried = 0; ; tried++) {
          const source =
            order[(slot.index + slot.type * Math.ceil(order.length / TYPES) + tried) % order.length];
          const made = await withPort((port) =>
            pool.call("drawQuestion", { ...source, slot, tried, renderer, side: sideOf(options), port }),
          );
          rejections.push(...made.rejections);
          if (made.row || tried === EPISODES_TRIED - 1) return { row: made.row, rejections, source };
        }
      };
      async function* batches(): Part["batches"] {
        for await (const { row, rejections, source } of pool.inOrder(places(), make)) {
          for (const why of rejections) tally.rejected[why]++;
          if (row) tally.types[row.type as string]++;
          else
            observer.onNote?.(
              `A question for ${split} is given up, after ${rejections.length} rejected drafts`,
            );
          yield { rows: row ? [row] : [], source: source.provenance.digest, units: 1 };
        }
      }
      let units = 0;
      for (const _ of places()) units++;
      if (units === 0)
        throw new InputError(
          `no question of ${split} falls to --shard ${options.shard}. Shards take ${TYPES} at a time, and it has ${count}. Use more --frames, or fewer shards`,
        );
      return { split, units, batches: batches() };
    };
    return write("causal", shares.map(partOf), sources, options, observer, {
      tally,
      whyEmpty: (split) =>
        `every draft of a question for ${split} was rejected. Use more --frames, or other runs`,
    });
  });
}
