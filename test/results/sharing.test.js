import { expect, test } from "vitest";
import { testSharing } from "../../harness/diagnose/probe/sharing.ts";
import { gaussian, randomStream } from "../../scenes/random.ts";
import { InfrastructureError } from "../../sim/errors.ts";

const ACTIONS = [
  [0.5, 0.1, -1],
  [-0.2, 0.6, 1],
];

/** A policy whose answers have noise of this deviation. */
function model(noise, seed = 0) {
  const random = randomStream("", seed, "model");
  return (moment) => ACTIONS[moment].map((value) => value + noise * gaussian(random));
}

/** As LeRobot's `select_action`: it looks only when its queue is empty. The chunk's actions fade. */
function queueing(act, length) {
  let queue = [];
  const select = (moment) => {
    if (queue.length === 0) {
      const action = act(moment);
      queue = Array.from({ length }, (_, i) => action.map((value) => value * (1 - i / length / 2)));
    }
    return queue.shift();
  };
  return { select, reset: () => queue.splice(0) };
}

/** `open` is called for each connection, and gives what answers on it. */
async function verdictOf(open) {
  const { verdict } = await testSharing(() => {
    let answer;
    const ask = async (moment) => {
      answer ??= open();
      return answer(moment);
    };
    return { ask, close() {} };
  });
  return verdict;
}

const QUEUES = [2, 8, 50, 100].flatMap((length) => [0, 0.2].map((noise) => [length, noise]));

test.each(QUEUES)(
  "one queue of %d actions that is never reset, with noise of %d, carries over",
  async (length, noise) => {
    const { select } = queueing(model(noise), length);
    expect(await verdictOf(() => select)).toBe("carried-over");
  },
);

test.each(QUEUES)(
  "one queue of %d that each connection resets, with noise of %d, is shared",
  async (length, noise) => {
    const { select, reset } = queueing(model(noise), length);
    expect(await verdictOf(() => reset() && select)).toBe("shared");
  },
);

test.each(QUEUES)("a queue of %d for each connection, with noise of %d, is safe", async (length, noise) => {
  const act = model(noise);
  expect(await verdictOf(() => queueing(act, length).select)).toBe("separate");
});

test("one history of frames is found, though it makes only a tenth of the answer", async () => {
  let last = 0;
  const answer = (moment) => {
    const mixed = ACTIONS[moment].map((value, i) => 0.9 * value + 0.1 * ACTIONS[last][i]);
    last = moment;
    return mixed;
  };
  expect(await verdictOf(() => answer)).toBe("carried-over");
});

test("noise is seldom taken for state", async () => {
  let safe = 0;
  for (let seed = 0; seed < 100; seed++) {
    const act = model(0.3, seed);
    safe += (await verdictOf(() => act)) === "separate";
  }
  expect(safe).toBeGreaterThanOrEqual(97);
});

test.each([
  ["never changes", () => ACTIONS[0]],
  ["is mostly noise", model(3)],
])("a server whose answer %s is not called safe", async (_, answer) => {
  expect(await verdictOf(() => answer)).toBe("unknown");
});

test("a server that fails on a second connection is not safe", async () => {
  let open = 0;
  const sharing = await testSharing(() => {
    open++;
    const ask = async (moment) =>
      open > 1 ? Promise.reject(new InfrastructureError("busy")) : ACTIONS[moment];
    return { ask, close: () => open-- };
  });
  expect(sharing).toEqual({ verdict: "shared", message: expect.stringMatching(/not safe.*busy/) });
});
