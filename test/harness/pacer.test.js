import { expect, test } from "vitest";
import { ConcurrencyLimiter } from "../../harness/workers/concurrency-limiter.ts";
import { linesOf, tableloop } from "../support/cli.js";
import { fakePolicyServer } from "../support/fakes.js";
import { newFolder } from "../support/files.js";

/** The limits that 1,000 answers lead to, when each takes `seconds(episodes in flight)`. */
function limits(seconds, timeout) {
  const limiter = new ConcurrencyLimiter(2, 32, timeout);
  return Array.from({ length: 1000 }, () => {
    limiter.answered(seconds(limiter.limit));
    return limiter.limit;
  });
}

test.each([0.01, 30])("a server that takes %d s however many wait gets every episode", (seconds) => {
  expect(limits(() => seconds).at(-1)).toBe(32);
});

test("a server that answers one at a time gets only a short line", () => {
  expect(Math.max(...limits((inFlight) => 0.3 * inFlight))).toBe(5);
  expect(Math.max(...limits((inFlight) => 10 * inFlight))).toBe(5);
  expect(Math.max(...limits((inFlight) => 0.2 * inFlight, 1.5))).toBe(2);
});

test("a server that has become slow still gets an episode for each worker", () => {
  let answers = 0;
  expect(limits(() => (++answers < 50 ? 0.1 : 5)).at(-1)).toBe(2);
});

test("one worker interleaves episodes for a server that allows it, and their results are the same", async () => {
  const play = async (more) => {
    const askers = [];
    const { flags } = await fakePolicyServer(
      (_, socket) => {
        askers.push(socket);
        return [[0, 0.5, 0, 0, 0, 0, -1]];
      },
      { greeting: () => ({ concurrency: 16 }) },
    );
    const { json } = await tableloop(
      "run --task cube-in-bowl --task sort-three --seeds 0..1 --max-steps 20 --workers 1 --json",
      `${flags} ${more} --out`,
      [newFolder()],
    );
    return { json, turns: askers.filter((socket, i) => socket !== askers[i - 1]).length };
  };
  const [paced, single] = [await play("--retries 0"), await play("--concurrency 1")];
  expect([single.turns, paced.turns > 4]).toEqual([4, true]);
  expect(paced.json.digest).toBe(single.json.digest);
  // The longer task goes first within each seed.
  expect(linesOf(single.json.out).map(({ task }) => task)).toEqual([
    "sort-three",
    "cube-in-bowl",
    "sort-three",
    "cube-in-bowl",
  ]);
});
