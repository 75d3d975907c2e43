import { expect, test } from "vitest";
import { sameStep } from "../../harness/benchmarks/score/match.ts";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { countNeeded } from "../../policies/switching/tracking.ts";
import { at } from "../../sim/pose.ts";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const objects = {
  source: { kind: "bowl", color: "white" },
  beans: { kind: "bean", count: 3, in: "source" },
  pot: { kind: "pot" },
  scoop: { kind: "scoop" },
};
const goals = [{ pour: "beans", in: "pot", count: 2 }];
const [IN_POT, IN_SOURCE] = [0.15, -0.15].map((y) => (i) => [0.48 + 0.02 * i, y, 0.0142]);

function table(beans, scoop = [0.7, 0, 0]) {
  const poses = Object.fromEntries(beans.map((place, i) => [`beans ${i + 1}`, place(i)]));
  const simulation = staged(
    { objects, goals },
    { source: [0.5, -0.15, 0], pot: [0.5, 0.15, 0], scoop, ...poses },
  );
  return { simulation, hand: driver(simulation).wait(12), verdicts: () => simulation.trueState.verdicts };
}

test.each([
  [[IN_POT, IN_SOURCE, IN_SOURCE], false, "outside"],
  [[IN_POT, IN_POT, IN_SOURCE], true, "ok"],
  [[IN_POT, IN_POT, IN_POT], true, "ok"],
])("a pour is one subgoal, which takes at least its count (case %#)", (beans, achieved, reason) => {
  expect(table(beans).verdicts()).toMatchObject([{ achieved, reason }]);
});

test("beans in a scoop that stands in the container are not poured", () => {
  const inPan = (i) => [0.49, 0.138 + 0.02 * i, 0.0154];
  expect(table([inPan, inPan, IN_SOURCE], [0.5, 0.15, 0.0062]).verdicts()).toMatchObject([
    { achieved: false, reason: "unsupported" },
  ]);
});

test("a bean that the fingers have touched never counts, in a fork too", () => {
  const { simulation, hand, verdicts } = table([IN_POT, () => [0.35, 0, 0.008], IN_SOURCE]);
  hand.pick([0.35, 0, 0.012]).place([0.52, 0.15, 0.05]).wait(10);
  expect(verdicts()).toMatchObject([{ achieved: false, reason: "handled" }]);
  const fork = simulation.fork();
  driver(fork).wait(10);
  expect(fork.trueState.verdicts).toMatchObject([{ achieved: false, reason: "handled" }]);
  fork.free();
});

const [SCOOP, IN_SCOOP] = [[0.35, 0, 0], () => [0.345, 0, 0.009]];
const lifting = (hand) => hand.lower([0.343, 0, 0.085]).grip(1).to([0.343, 0, 0.12], 0.005);

test.each([
  ["from the lifted scoop", lifting, [IN_POT], "ok"],
  ["from a scoop that nobody has taken", () => {}, [IN_POT], "not-scooped"],
  ["from the source, into which it fell back from the scoop", lifting, [IN_SOURCE, IN_POT], "not-scooped"],
])("a bean that comes %s", (_, move, stops, reason) => {
  const { simulation, hand, verdicts } = table([IN_POT, IN_SCOOP, IN_SOURCE], SCOOP);
  move(hand);
  for (const stop of stops) {
    simulation.world.relocate(2, at(stop(1)));
    hand.wait(12);
  }
  expect(verdicts()).toMatchObject([{ achieved: reason === "ok", reason }]);
});

test.each([
  [
    { objects: { ...objects, scoop: { kind: "cube" } } },
    /needs one object of the kind "scoop", and there are 0/,
  ],
  [{ objects: { ...objects, beans: { kind: "bean", count: 3 } } }, /must start "in" a container/],
  [{ goals: [{ pour: "scoop", in: "pot" }] }, /\(scoop\) cannot be poured/],
  [{ goals: [{ pour: "source", in: "pot", count: 2 }] }, /"source" .* cannot be poured. Name a group/],
  [{ goals: [{ pour: "beans", on: "table" }] }, /needs an "in" that names a container/],
  [{ goals: [{ pour: "beans", in: "pot", count: 4 }] }, /has only 3/],
  [{ goals: [{ pour: "beans", in: "source" }] }, /start in "source"/],
  [{ goals: [{ pour: "beans", in: "table" }] }, /"table" cannot hold poured beans/],
  [{ goals: [{ pour: "beans", in: "pto" }] }, /no object "pto". Did you mean "pot"/],
  [{ objects: { ...objects, pot: { kind: "plate" } } }, /"pot" cannot hold poured beans/],
  [{ objects: { ...objects, pot: { kind: "cube" } } }, /"pot" cannot hold poured beans/],
  [{ objects: { ...objects, source: { kind: "tray" } } }, /must start "in" a container/],
  [{ goals: [...goals, { pour: "beans", in: "pot", count: 1 }] }, /would count twice/],
  [{ goals: [...goals, { put: "beans", in: "pot", count: 1 }] }, /would count twice/],
  [
    {
      objects: { ...objects, bowl: { kind: "bowl" } },
      goals: [...goals, { pour: "beans", in: "bowl" }],
      order: "milestones",
    },
    /ask for 5 of "beans", which has only 3/,
  ],
])("a pour that cannot be done is refused (case %#)", (change, message) => {
  expect(() => taskOf({ objects, goals, ...change })).toThrow(message);
});

test.each(["from the white bowl into", "out of the white bowl to", "in the white bowl into", "in"])(
  'the source is no part of the names in "pour the beans %s the pot"',
  (words) => {
    expect(readSubgoal(`pour the beans ${words} the pot`)).toMatchObject({
      object: "beans",
      destination: "pot",
    });
  },
);

test("a pour is read from a model's words, and needs its count", () => {
  const step = readSubgoal("Scoop 4 of the red beans from the white bowl into the pot with the scoop.");
  expect(step).toMatchObject({ verb: "pour", object: "red beans", destination: "pot" });
  expect(countNeeded([step], 0)).toBe(4);
  const labels = ["red bean", "green bean", "pot", "white bowl", "scoop"];
  const same = (truth) => sameStep(step.sentence, `pour at least 4 ${truth}`, labels);
  expect(
    ["red beans into the pot", "green beans into the pot", "red beans into the white bowl"].map(same),
  ).toEqual([true, false, false]);
});
