import { describe, expect, test } from "vitest";
import { at, fromRotationVector } from "../../sim/pose.ts";
import { box } from "../../sim/shapes.ts";
import { TABLE } from "../../sim/spec.ts";
import { staged } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

const BOWL = [0.5, 0.15, 0];
const ON_TABLE = [0.5, -0.1, 0.02];
const into = (kind, container, relation = "in") => ({
  objects: { it: { kind }, place: { kind: container } },
  goals: [{ put: "it", [relation]: "place" }],
});

/** A driver that also keeps the verdicts of every step. */
function watch(simulation) {
  const history = [];
  const hand = driver(simulation, () => history.push(simulation.trueState.verdicts));
  const column = (key, goal) => history.map((verdicts) => verdicts[goal][key]);
  return {
    hand,
    history,
    ever: (goal = 0) => column("achieved", goal).includes(true),
    reasons: (goal = 0) => column("reason", goal),
    now: (key = "achieved") => history.at(-1).map((verdict) => verdict[key]),
  };
}

describe("not achieved", () => {
  test("a cube held inside the bowl is not yet in it, and counts at the fifth step after it is let go", () => {
    const { hand, ever, now, reasons } = watch(staged(into("cube", "bowl"), { it: ON_TABLE, place: BOWL }));
    hand.pick(ON_TABLE).lower([0.5, 0.15, 0.026]).wait(30);
    expect([ever(), ...now("reason")]).toEqual([false, "grasped"]);
    hand.grip(-1);
    expect(now()).toEqual([true]);
    const first = reasons().indexOf("ok");
    expect(reasons().slice(first - 4, first)).toEqual(Array(4).fill("settling"));
    expect(reasons()[first - 5]).not.toBe("settling");
  });

  test("a cube hovering over the bowl is outside by its height over the rim", () => {
    const { hand, ever, now } = watch(staged(into("cube", "bowl"), { it: ON_TABLE, place: BOWL }));
    hand.pick(ON_TABLE).lower([0.5, 0.15, 0.1]).wait(30);
    expect([ever(), ...now("reason")]).toEqual([false, "outside"]);
    expect(now("margin")[0]).toBeCloseTo(0.055 - 0.1, 2);
  });

  test("a ball rolling through a tipped bin is never in it", () => {
    // The bin lies on its side, sloping toward its mouth.
    const tipped = at([0.45, 0, 0.12], fromRotationVector([0, Math.PI / 2 + 0.04, 0]));
    const simulation = staged(into("ball", "bin"), { it: [0.481, 0, 0.076], place: tipped }, ({ world }) => {
      world.bodies[0].angularDamping = 0;
      world.bodies[1].mass = null;
    });
    const { hand, ever, reasons, now } = watch(simulation);
    hand.wait(30);
    expect(reasons().filter((reason) => reason === "moving").length).toBeGreaterThan(5);
    expect([ever(), ...now("reason")]).toEqual([false, "outside"]);
  });

  test("a ball rolling through an upright bowl is not in it while it rolls", () => {
    const simulation = staged(
      into("ball", "bowl"),
      { it: [0.5, 0.098, 0.052], place: BOWL },
      ({ world }) => (world.bodies[0].angularDamping = 0),
    );
    const { hand, ever, reasons } = watch(simulation);
    hand.wait(12);
    expect(reasons().filter((reason) => reason === "moving").length).toBeGreaterThan(5);
    expect(ever()).toBe(false);
  });

  test.each([
    ["a sponge resting on the bin's rim", into("sponge", "bin"), [0.565, 0.235, 0.0905], 0.08],
    ["a banana resting across the bowl's rim", into("banana", "bowl"), [0.5, 0.074, 0.07], 0.06],
    ["a cube lying beside the bowl", into("cube", "bowl"), [0.5, 0.043, 0.02], 0.019],
    ["a cube lying beside the plate", into("cube", "plate", "on"), [0.5, 0.025, 0.02], 0.019],
  ])("%s", (_, task, position, leastHeight) => {
    const simulation = staged(task, { it: position, place: BOWL });
    const { hand, ever, now } = watch(simulation);
    hand.wait(40);
    expect(simulation.trueState.bodies[0].position[2]).toBeGreaterThan(leastHeight);
    expect([ever(), ...now("reason")]).toEqual([false, "outside"]);
  });

  test("a cube under the plate is not on it, even if the plate is upside down", () => {
    for (const place of [[0.5, 0, 0.04], at([0.5, 0, 0.046], [1, 0, 0, 0])]) {
      const simulation = staged(into("cube", "plate", "on"), { it: [0.5, 0, 0.02], place });
      const { hand, ever } = watch(simulation);
      hand.wait(30);
      expect(simulation.world.supports(1)).toEqual([0]);
      expect(ever()).toBe(false);
    }
  });

  test("a cube under an upturned bowl is within it, but the bowl does not carry it", () => {
    const { hand, ever, now } = watch(
      staged(into("cube", "bowl"), { it: [0.5, 0, 0.02], place: at([0.5, 0, 0.055], [1, 0, 0, 0]) }),
    );
    hand.wait(20);
    expect([ever(), ...now("reason")]).toEqual([false, "unsupported"]);
  });

  test("three cubes are not two cubes, until one is taken off", () => {
    const task = {
      objects: { c: { kind: "cube", count: 3 }, tray: { kind: "tray" } },
      goals: [{ put: "c", on: "tray", count: 2 }],
    };
    const simulation = staged(task, {
      "c 1": [0.45, 0, 0.026],
      "c 2": [0.5, 0, 0.026],
      "c 3": [0.55, 0, 0.026],
      tray: [0.5, 0, 0],
    });
    const { hand, now } = watch(simulation);
    hand.wait(20);
    expect([now(), now("reason"), simulation.allAchieved]).toEqual([[true, false], ["ok", "surplus"], false]);
    hand.lower([0.55, 0, 0.026]).grip(1).wait(20);
    expect(simulation.allAchieved).toBe(false);
    hand.to([0.55, 0, 0.2]);
    expect(now()).toEqual([true, true]);
  });
});

describe("support", () => {
  const POSES = { base: [0.5, 0, 0.02], middle: [0.5, 0, 0.06], top: [0.5, 0, 0.1] };
  const CUBES = { base: { kind: "cube" }, middle: { kind: "cube" }, top: { kind: "cube" } };
  const after = (simulation) => {
    driver(simulation).wait(15);
    return simulation.trueState.verdicts.map(({ achieved }) => achieved);
  };

  test("on a cube or the table means directly on it", () => {
    const goals = [
      { put: "top", on: "base" },
      { put: "middle", on: "base" },
      { put: "base", on: "table" },
    ];
    expect(after(staged({ objects: CUBES, goals }, POSES))).toEqual([false, true, true]);
    expect(after(staged({ objects: CUBES, goals: [{ put: "middle", on: "table" }] }, POSES))).toEqual([
      false,
    ]);
  });

  test("a cube that has been tipped over has a new top face", () => {
    const tipped = { ...POSES, base: at(POSES.base, fromRotationVector([Math.PI / 2, 0, 0])) };
    expect(after(staged({ objects: CUBES, goals: [{ put: "middle", on: "base" }] }, tipped))).toEqual([true]);
  });

  test("a plate carries a cube through another", () => {
    const task = { objects: { ...CUBES, plate: { kind: "plate" } }, goals: [{ put: "top", on: "plate" }] };
    expect(
      after(
        staged(task, {
          base: [0.5, 0, 0.026],
          top: [0.5, 0, 0.066],
          middle: [0.3, 0.3, 0.02],
          plate: [0.5, 0, 0],
        }),
      ),
    ).toEqual([true]);
  });

  test.each([
    ["bin", "in", {}, [0.5, 0, 0.106]],
    ["carton", "in", { part: "row 1 column 2" }, [0.461, 0, 0.106]],
  ])("a tall object that stands on the floor of a %s is in it", (container, relation, more, position) => {
    const task = {
      objects: { it: { kind: "cube" }, place: { kind: container } },
      goals: [{ put: "it", [relation]: "place", ...more }],
    };
    const tall = ({ world }) => (world.bodies[0].solids = [box([0.04, 0.04, 0.2])]);
    expect(after(staged(task, { it: position, place: [0.5, 0, 0] }, tall))).toEqual([true]);
  });

  test("a heap is in its container, above the rim too, but not what lies on a cover", () => {
    const task = { objects: { ...CUBES, bin: { kind: "bin" } }, goals: [{ put: "top", in: "bin" }] };
    const bin = [0.5, 0, 0];
    const heap = { bin, base: [0.5, 0, 0.026], middle: [0.5, 0, 0.066], top: [0.5, 0, 0.106] };
    expect(after(staged(task, heap))).toEqual([true]);
    const covered = { ...heap, middle: [0.5, 0, 0.08], top: [0.5, 0, 0.105] };
    const cover = ({ world }) => (world.bodies[1].solids = [box([0.2, 0.05, 0.01])]);
    expect(after(staged(task, covered, cover))).toEqual([false]);
  });

  test("what lies on a tray's rim is on the tray, unless the table bears it too", () => {
    const corner = staged(into("cube", "tray", "on"), { it: [0.581, 0.1, 0.042], place: [0.5, 0, 0] });
    expect(after(corner)).toEqual([true]);
    // An upright bracket: one foot is on the table, and its top lies on the rim.
    const bracket = ({ world }) => {
      world.bodies[0].solids = [
        box([0.07, 0.04, 0.02], [0, 0, 0.032]),
        box([0.01, 0.04, 0.022], [0.03, 0, 0.011]),
      ];
    };
    const leaning = staged(into("cube", "tray", "on"), { it: [0.581, 0, 0], place: [0.5, 0, 0] }, bracket);
    expect(after(leaning)).toEqual([false]);
    expect(leaning.world.supports(0)).toEqual([TABLE, 1]);
  });

  test("one cube does not fill two slots", () => {
    const task = {
      objects: { c: { kind: "cube", count: 2 }, sponge: { kind: "sponge" }, tray: { kind: "tray" } },
      goals: [
        { put: "c", on: "sponge", count: 1 },
        { put: "c", on: "tray", count: 1 },
      ],
    };
    expect(
      after(
        staged(task, {
          "c 1": [0.5, 0, 0.056],
          "c 2": [0.3, 0.3, 0.02],
          sponge: [0.5, 0, 0.021],
          tray: [0.5, 0, 0],
        }),
      ),
    ).toEqual([true, false]);
  });
});

describe("keeping and losing", () => {
  test("an egg in a closing drawer stays achieved", () => {
    const task = {
      objects: { egg: { kind: "egg" }, d: { kind: "drawer" } },
      goals: [{ put: "egg", in: "d" }, { close: "d" }],
    };
    const simulation = staged(task, {
      egg: [0.47, 0, 0.031],
      d: [0.32, 0, 0],
      "d (moving part)": [0.465, 0, 0],
    });
    const { hand, history, now, reasons } = watch(simulation);
    hand.wait(10);
    const start = history.length - 1;
    hand.lower([0.607, 0, 0.048]).grip(1).to([0.462, 0, 0.048], 0.02).grip(-1).wait(20);
    expect(history.slice(start).every(([egg]) => egg.achieved)).toBe(true);
    expect(reasons()).toContain("moving");
    expect(simulation.trueState.bodies[0].position[0]).toBeLessThan(0.4);
    expect(now()).toEqual([true, true]);
  });

  test("a nudge loses nothing, and a grasp does", () => {
    const simulation = staged(into("cube", "tray", "on"), { it: [0.5, 0, 0.026], place: [0.5, 0, 0] });
    const { hand, history, reasons, now } = watch(simulation);
    hand.wait(8).grip(1).lower([0.5, -0.05, 0.03]).to([0.5, 0, 0.03], 0.004).to([0.5, -0.02, 0.2]).grip(-1);
    expect(reasons().filter((reason) => reason === "touched").length).toBeGreaterThan(5);
    expect(history.slice(7).every(([verdict]) => verdict.achieved)).toBe(true);
    hand.lower(simulation.trueState.bodies[0].position).grip(1);
    expect([...now(), ...now("reason")]).toEqual([false, "grasped"]);
  });
});

describe("orders", () => {
  const [A, B] = [
    [0.45, -0.2, 0.02],
    [0.55, -0.2, 0.02],
  ];
  const [SPOT_A, SPOT_B] = [
    [0.46, 0.1, 0.028],
    [0.54, 0.1, 0.028],
  ];
  const two = (order) =>
    staged(
      {
        objects: { a: { kind: "cube" }, b: { kind: "cube" }, tray: { kind: "tray" } },
        goals: [
          { put: "a", on: "tray" },
          { put: "b", on: "tray" },
        ],
        order,
      },
      { a: A, b: B, tray: [0.5, 0.1, 0] },
    );

  test.each([
    ["any", true, false],
    ["sequence", false, true],
    ["milestones", false, false],
  ])("%s, done backwards", (order, creditedEarly, broken) => {
    const simulation = two(order);
    const { hand, now } = watch(simulation);
    hand.pick(B).place(SPOT_B);
    expect([now("holds"), now()]).toEqual([
      [false, true],
      [false, creditedEarly],
    ]);
    hand.pick(A).place(SPOT_A);
    expect([now(), simulation.orderBroken]).toEqual([[true, true], broken]);
  });

  test("a sequence done in turn is unbroken, and redoing its first goal loses no other", () => {
    const simulation = two("sequence");
    const { hand, now } = watch(simulation);
    hand.pick(A).place(SPOT_A).pick(B).place(SPOT_B).pick(SPOT_A);
    expect(now()).toEqual([false, true]);
    hand.place(SPOT_A);
    expect([now(), simulation.orderBroken]).toEqual([[true, true], false]);
  });

  test("a milestone stays achieved, but the last one on an object does not", () => {
    const task = {
      objects: { a: { kind: "cube" }, tray: { kind: "tray" } },
      goals: [
        { put: "a", on: "tray" },
        { put: "a", on: "table" },
      ],
      order: "milestones",
    };
    const { hand, now } = watch(staged(task, { a: A, tray: [0.5, 0.1, 0] }));
    hand.wait(10);
    expect([now("holds"), now(), now("reason")[1]]).toEqual([[false, true], [false, false], "out-of-turn"]);
    hand.pick(A).place(SPOT_A).pick(SPOT_A).place(B);
    expect([now("holds"), now()]).toEqual([
      [false, true],
      [true, true],
    ]);
    hand.pick(B);
    expect(now()).toEqual([true, false]);
  });

  test("when one of two moves on, the other must stay", () => {
    const task = {
      objects: { c: { kind: "cube", count: 2 }, tray: { kind: "tray" } },
      goals: [
        { put: "c", on: "tray" },
        { put: "c", on: "table", count: 1 },
      ],
      order: "milestones",
    };
    const simulation = staged(task, { "c 1": SPOT_A, "c 2": SPOT_B, tray: [0.5, 0.1, 0] });
    const { hand } = watch(simulation);
    hand.pick(SPOT_A).place(A);
    expect(simulation.allAchieved).toBe(true);
    hand.pick(SPOT_B).place(B);
    expect(simulation.allAchieved).toBe(false);
  });

  test("a final close is not achieved at the start, though the drawer is shut", () => {
    const task = {
      objects: { d: { kind: "drawer" } },
      goals: [{ open: "d" }, { close: "d" }],
      order: "milestones",
    };
    const { verdicts } = staged(task, { d: [0.35, 0, 0], "d (moving part)": [0.35, 0, 0] }).trueState;
    expect(verdicts).toMatchObject([
      { holds: false, reason: "not-open" },
      { holds: true, achieved: false },
    ]);
  });
});

test("a fork goes on as its original would, and leaves it alone", () => {
  const simulation = staged(into("cube", "bowl"), { it: [0.5, 0.15, 0.04], place: BOWL });
  driver(simulation).wait(4);
  const before = simulation.trueState;
  const fork = simulation.fork();
  driver(fork).wait(5);
  expect(simulation.trueState).toEqual(before);
  driver(simulation).wait(5);
  expect([before.verdicts[0].reason, fork.trueState.verdicts[0].achieved]).toEqual(["settling", true]);
  expect(fork.trueState).toEqual(simulation.trueState);
  fork.free();
});

describe("places on the table and in a carton", () => {
  const holds = (goal, position, kind = "bowl") =>
    staged(
      { objects: { it: { kind: "cube" }, place: { kind } }, goals: [{ put: "it", ...goal }] },
      { it: position, place: [0.5, 0, 0] },
    ).trueState.verdicts[0].holds;

  test.each([
    [
      [0.5, -0.15, 0.02],
      ["left_of", "next_to"],
    ],
    [
      [0.5, 0.15, 0.02],
      ["right_of", "next_to"],
    ],
    [[0.3, 0, 0.02], ["behind"]],
    [[0.7, 0, 0.02], ["in_front_of"]],
    [[0.5, -0.3, 0.02], []],
    [[0.7, 0.2, 0.02], []],
    [[0.5, -0.02, 0.026], []],
  ])("a cube at %j is %j the bowl, as the main camera sees it", (position, expected) => {
    expect(
      ["left_of", "right_of", "behind", "in_front_of", "next_to"].filter((relation) =>
        holds({ [relation]: "place" }, position),
      ),
    ).toEqual(expected);
  });

  test("a banana across the carton's walls is in no cell", () => {
    const task = {
      objects: { it: { kind: "banana" }, place: { kind: "carton" } },
      goals: [{ put: "it", in: "place", part: "row 1 column 2" }],
    };
    const { hand, ever } = watch(
      staged(task, {
        it: at([0.461, 0, 0.035], fromRotationVector([0, 0, Math.PI / 2])),
        place: [0.5, 0, 0],
      }),
    );
    hand.wait(20);
    expect(ever()).toBe(false);
  });

  test("row 1 is at the back, and column 1 on the left", () => {
    const inCell = (part) => holds({ in: "place", part }, [0.461, -0.078, 0.026], "carton");
    expect(["Row 1, column 1", "row 1 column 2", "row 2 column 1", undefined].map(inCell)).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });
});
