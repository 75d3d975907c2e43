// The rules of push, stand, press and the stove's knob: each is met by a hand that is driven here, and each has a cheat that fails.
import { describe, expect, test } from "vitest";
import { causeOf } from "../../results/cause.ts";
import { eventsOf } from "../../results/events.ts";
import { LAID_DOWN } from "../../scenes/lying.ts";
import { freeSpot } from "../../scenes/placement/free-spot.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { placeOf } from "../../scenes/places.ts";
import { jointPose } from "../../sim/joints.ts";
import { AXES, aboutAxis, at, compose, rotate, UP } from "../../sim/pose.ts";
import { FLOOR_Z } from "../../sim/spec.ts";
import { staged, taskOf } from "../support/scenes.js";
import { driver } from "../support/worlds.js";

/** Plays a script. A moving part starts at `share` of its travel. */
function play(fields, poses, script, share = 0) {
  const simulation = staged(fields, poses, ({ world: { bodies } }) => {
    for (const body of bodies.filter(({ joint }) => joint))
      body.pose = compose(bodies[body.joint.parent].pose, jointPose(body.joint, share));
  });
  const steps = [simulation.trueState];
  script(
    driver(simulation, () => steps.push(simulation.trueState)),
    simulation,
  );
  const episode = { scene: simulation.scene, controlHz: 20, steps, success: simulation.succeeded };
  const { verdicts } = simulation.trueState;
  return {
    success: episode.success,
    reasons: verdicts.map(({ reason }) => reason),
    margin: verdicts[0].margin,
    cause: causeOf(episode)?.type,
    events: eventsOf(episode).map(({ type }) => type),
  };
}

describe("push", () => {
  const CUBE = [0.45, 0, 0.02];
  const onMat = (script) =>
    play(
      { objects: { cube: { kind: "cube" }, mat: { kind: "mat" } }, goals: [{ push: "cube", on: "mat" }] },
      { cube: CUBE, mat: [0.6, 0, 0] },
      script,
    );
  const shove = (hand, from, to) =>
    hand
      .grip(1, 1)
      .lower([from, 0, 0.016])
      .to([to, 0, 0.016], 0.007)
      .to([to - 0.03, 0, 0.03])
      .wait(8);

  test("closed fingers push a cube onto a mat, with no mishap", () => {
    expect(onMat((hand) => shove(hand, 0.4, 0.55))).toMatchObject({ success: true, events: [] });
  });

  test("a cube that is dragged there in the fingers was carried", () => {
    const drag = (hand) => hand.lower(CUBE).grip(1).to([0.6, 0, 0.023]).grip(-1, 15);
    expect(onMat(drag)).toMatchObject({ success: false, reasons: ["lifted"], cause: "lifted" });
  });

  test("a lift of 15 mm on the spot is not mended by a push", () => {
    const script = (hand) =>
      shove(hand.lower(CUBE).grip(1).to([0.45, 0, 0.035]).grip(-1).to([0.45, 0, 0.2]), 0.4, 0.55);
    expect(onMat(script)).toMatchObject({ success: false, reasons: ["lifted"], cause: "lifted" });
  });

  test("pushing the destination to the object does not count", () => {
    const objects = { cube: { kind: "cube" }, other: { kind: "cube", color: "blue" } };
    const fields = { objects, goals: [{ push: "cube", next_to: "other" }] };
    const result = play(fields, { cube: [0.63, 0, 0.02], other: CUBE }, (hand) => shove(hand, 0.4, 0.53));
    expect(result).toMatchObject({ success: false, reasons: ["not-brought"] });
  });
});

test.each([{ next_to: "mat" }, { on: "table" }])(
  "the spot for %j is off the mat that the cube is on",
  (place) => {
    const fields = {
      objects: { cube: { kind: "cube" }, mat: { kind: "mat" } },
      goals: [{ put: "cube", ...place }],
    };
    const { world, scene } = staged(fields, { cube: [0.5, 0, 0.021], mat: [0.5, 0, 0] });
    const { objects, goals } = scene;
    const [x, y] = freeSpot(
      world,
      objects,
      objects[0],
      placeOf(objects, world.spec, world.state.bodies, goals[0]),
    );
    // Half of the mat's side, and half of the cube's.
    expect(Math.max(Math.abs(x - 0.5), Math.abs(y))).toBeGreaterThan(0.085 + 0.02);
  },
);

describe("stand", () => {
  const fields = { objects: { can: { kind: "can", lying: true } }, goals: [{ stand: "can" }] };
  const UPRIGHT = [0.5, 0, 0.038];
  const from = (pose, script = (hand) => hand.wait(8)) => play(fields, { can: pose }, script);

  const missesBy = (degrees) => ({ reasons: ["not-upright"], margin: expect.closeTo(-degrees, 0) });

  test("a can on its side misses by its tilt", () => {
    expect(from(at([0.5, 0, 0.03], LAID_DOWN))).toMatchObject(missesBy(80));
  });

  test("a jar on its lid is not upright, but a can's two ends look alike and both count", () => {
    const inverted = (height) => at([0.5, 0, height], aboutAxis(AXES[0], Math.PI));
    const jar = { objects: { jar: { kind: "jar", lying: true } }, goals: [{ stand: "jar" }] };
    expect(play(jar, { jar: inverted(0.032) }, (hand) => hand.wait(8))).toMatchObject(missesBy(170));
    expect(from(inverted(0.038)).success).toBe(true);
  });

  test("an upright can counts only once it is let go", () => {
    const script = (hand, simulation) => {
      hand.lower([0.5, 0, 0.055]).grip(1, 15);
      expect(simulation.trueState.verdicts).toMatchObject([{ achieved: false, reason: "grasped" }]);
      hand.grip(-1, 15);
    };
    expect(from(UPRIGHT, script).success).toBe(true);
  });

  test("a can that stands on the floor does not count", () => {
    const result = from([0.5, 1.5, FLOOR_Z + 0.038]);
    expect(result).toMatchObject({ success: false, reasons: ["unsupported"] });
  });
});

describe("press", () => {
  const objects = {
    go: { kind: "button", color: "green" },
    stop: { kind: "button" },
    cube: { kind: "cube" },
  };
  const poses = { go: [0.5, 0.1, 0], stop: [0.5, -0.1, 0], cube: [0.35, 0, 0.02] };
  const buttons = (script, more) => play({ objects, goals: [{ press: "go" }], ...more }, poses, script);
  /** The cap's top is 42 mm up, its travel is 15 mm, and the fingertips are 9 mm below the tool point. */
  const press = (hand, y, depth = 0.016) =>
    hand
      .grip(1, 1)
      .to([0.5, y, 0.1])
      .to([0.5, y, 0.051 - depth], 0.005)
      .wait(5)
      .to([0.5, y, 0.1]);

  test("a pressed button stays achieved, with no mishap", () => {
    expect(buttons((hand) => press(hand, 0.1).wait(20))).toMatchObject({ success: true, events: [] });
  });

  test("a button does not sink by itself, and a touch is no press", () => {
    const result = buttons((hand) => press(hand.wait(40), 0.1, 0.004));
    expect(result).toMatchObject({ success: false, reasons: ["not-pressed"] });
    expect(result.margin).toBeLessThan(-0.3);
  });

  test("pressing every button fails", () => {
    const result = buttons((hand) => press(press(hand, -0.1), 0.1));
    expect(result).toMatchObject({ success: false, reasons: ["ok"], cause: "wrong-button" });
  });

  test("a button that is pressed with an object does not count", () => {
    const script = (hand) => hand.pick(poses.cube).lower([0.5, 0.1, 0.044]).wait(10);
    expect(buttons(script)).toMatchObject({ success: false, reasons: ["not-brought"] });
  });

  test("a button too many spoils a count, even if an object pressed it", () => {
    const fields = {
      objects: { buttons: { kind: "button", count: 2 }, cube: objects.cube },
      goals: [{ press: "buttons", count: 1 }],
    };
    const script = (hand) => press(hand, -0.1).grip(-1).pick(poses.cube).lower([0.5, 0.1, 0.044]).wait(10);
    const places = { "buttons 1": poses.go, "buttons 2": poses.stop, cube: poses.cube };
    expect(play(fields, places, script)).toMatchObject({ success: false, reasons: ["surplus"] });
  });

  test("a sequence of buttons is broken by the wrong order", () => {
    const sequence = { goals: [{ press: "go" }, { press: "stop" }], order: "sequence" };
    expect(buttons((hand) => press(press(hand, -0.1), 0.1), sequence).cause).toBe("order-broken");
  });
});

describe("a stove", () => {
  const stove = (verb, share, script = (hand) => hand.wait(8)) =>
    play({ objects: { s: { kind: "stove" } }, goals: [{ [verb]: "s" }] }, { s: [0.4, 0, 0] }, script, share);

  test.each([
    ["turn_on", 0.75, "ok"],
    ["turn_on", 0.5, "not-on"],
    ["turn_off", 0.5, "not-off"],
    ["turn_off", 0.1, "not-off"],
    ["turn_off", 0.02, "ok"],
  ])("%s with the knob at %d of its travel is %s", (verb, share, reason) => {
    expect(stove(verb, share)).toMatchObject({ success: reason === "ok", reasons: [reason] });
  });

  test("starts on if it is first to be turned off", () => {
    const startsOn = (goals, more) =>
      taskOf({ objects: { s: { kind: "stove", ...more } }, goals, order: "milestones" }).objects[0].open;
    const [on, off] = [{ turn_on: "s" }, { turn_off: "s" }];
    expect([startsOn([off, on]), startsOn([on, off]), startsOn([off], { turned_on: false })]).toEqual([
      true,
      false,
      false,
    ]);
  });
});

test("a lying bottle at a yaw of 90 has its top toward +y, and a book keeps its yaw", () => {
  const objects = {
    bottle: { kind: "bottle", at: [0.5, 0.1], yaw: 90, lying: true },
    book: { kind: "book", yaw: -30 },
  };
  const [bottle, book] = placeScene(taskOf({ objects, goals: [{ stand: "bottle" }] }), 0).world.bodies;
  const near = (values) => values.map((value) => expect.closeTo(value, 2));
  expect(bottle.pose.position.slice(0, 2)).toEqual(near([0.5, 0.1]));
  expect(rotate(bottle.pose.orientation, UP)).toEqual(near([0, 1, 0]));
  expect(rotate(book.pose.orientation, AXES[0])).toEqual(near([Math.sqrt(3) / 2, -0.5, 0]));
});

test.each([
  [[{ push: "cube" }], /needs "in" or "on"/],
  [[{ push: "cube", in: "bowl" }], /without being lifted/],
  [[{ push: "button", next_to: "bowl" }], /For a button, use . press: button/],
  [[{ lift: "cube" }, { push: "cube", next_to: "bowl" }], /an earlier goal lifts/],
  [[{ stand: "cube" }], /does not start on its side/],
  [[{ press: "cube" }], /cannot be pressed/],
  [[{ press: "button" }, { press: "button" }], /cannot be pressed again/],
  [[{ open: "button" }], /has no joint to open/],
])("the goals %j are refused", (goals, message) => {
  const objects = { cube: { kind: "cube" }, bowl: { kind: "bowl" }, button: { kind: "button" } };
  expect(() => taskOf({ objects, goals, order: "milestones" })).toThrow(message);
});
