import { setImmediate as nextTurn } from "node:timers/promises";
import type { Feed, Model } from "./model.ts";

export type Infer = (feed: Feed) => Promise<Float32Array>;

/**
 * Serves many episodes from one session. Requests that arrive while a batch runs make up the next one, so
 * batches fill with the load and nothing waits on a timer.
 */
export function batcher(model: Pick<Model, "run" | "batchSize">): Infer {
  let open: { feeds: Feed[]; chunks: Promise<Float32Array[]> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();
  return async (feed) => {
    if (!open || open.feeds.length === model.batchSize) {
      const feeds: Feed[] = [];
      const chunks = previous.then(async () => {
        await nextTurn();
        if (open?.feeds === feeds) open = undefined;
        return model.run(feeds);
      });
      previous = chunks.catch(() => undefined);
      open = { feeds, chunks };
    }
    const place = open.feeds.push(feed) - 1;
    return (await open.chunks)[place];
  };
}
