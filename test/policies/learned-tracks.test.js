// How the shipped grounding follows objects, given made-up detections.
import { expect, test } from "vitest";
import { classesNamed } from "../../policies/learned/choose-track.ts";
import { pixelOf, pointAt } from "../../policies/learned/geometry.ts";
import { LearnedGrounding } from "../../policies/learned/grounding.ts";
import { KNOWN_COLORS, KNOWN_KINDS } from "../../policies/learned/vocabulary.ts";
import { centreOf } from "../../policies/prompt.ts";

function seen(kind, x, y, height = 0.02, more = {}) {
  const sure = (names, name) => names.map((each) => Number(each === name));
  const classes = { kind, color: "red", kinds: sure(KNOWN_KINDS, kind), colors: sure(KNOWN_COLORS, "red") };
  const floor = pixelOf([x, y, height === 0 ? 0.006 : 2 * height]);
  return { ...classes, score: 0.9, point: pixelOf([x, y, height]), height, floor, yaw: 0, ...more };
}

const TRAY = seen("tray", 0.5, 0.2, 0);
const [NEAR, FAR] = [seen("cube", 0.6, -0.2), seen("cube", 0.4, -0.1, 0.02, { score: 0.8 })];

/** Returns a function that grounds a step of two on a picture with those detections. */
function episode() {
  let detections;
  const grounding = new LearnedGrounding(async () => detections);
  const plan = [0, 1].map(() => ({ verb: "put", object: "cube", destination: "tray", sentence: "" }));
  return async (index, phase, ...picture) => {
    detections = picture;
    const { point, box } = await grounding.ground({ plan, index, phase });
    return { point, spot: pointAt(centreOf(box), 0.006) };
  };
}

test("the second of two twins is the one still on the table, and its spot is clear of the first, hidden or not", async () => {
  for (const isHidden of [false, true]) {
    const mark = episode();
    expect((await mark(0, "reach", TRAY, NEAR, FAR)).point).toEqual(NEAR.point);
    const { spot: first } = await mark(0, "deliver", TRAY, FAR);
    const placed = isHidden ? [] : [seen("cube", first[0], first[1], 0.026)];
    const { point, spot } = await mark(1, "reach", TRAY, FAR, ...placed);
    expect(point).toEqual(FAR.point);
    expect(Math.hypot(spot[0] - first[0], spot[1] - first[1])).toBeGreaterThan(0.05);
    expect(Math.abs(spot[0] - 0.5)).toBeLessThan(0.06);
    expect(Math.abs(spot[1] - 0.2)).toBeLessThan(0.095);
  }
});

test("an object that was dropped on the way is marked where it lies now", async () => {
  const mark = episode();
  await mark(0, "reach", TRAY, NEAR, FAR);
  await mark(0, "deliver", TRAY, FAR);
  const dropped = seen("cube", 0.65, 0);
  expect((await mark(0, "reach", TRAY, dropped, FAR)).point).toEqual(dropped.point);
});

test("an object that the arm hides is remembered, and its twin on the tray is not taken for it", async () => {
  const mark = episode();
  await mark(0, "reach", TRAY, NEAR);
  expect((await mark(0, "reach", TRAY, seen("cube", 0.5, 0.2, 0.026))).point).toEqual(NEAR.point);
});

test("the box follows a container that has been pushed", async () => {
  const mark = episode();
  const { spot: before } = await mark(0, "reach", TRAY, NEAR);
  const { spot: after } = await mark(0, "deliver", seen("tray", 0.5, 0.24, 0));
  expect(after[1] - before[1]).toBeCloseTo(0.04, 3);
});

test("an object that no picture shows is sought in the open drawer", async () => {
  const floor = pixelOf([0.6, -0.2, 0.01]);
  const drawer = seen("drawer", 0.45, -0.2, 0, { floor, handle: { opening: 1 } });
  const [x, y] = pointAt((await episode()(0, "reach", TRAY, drawer)).point, 0.03);
  expect([x, y]).toEqual([expect.closeTo(0.6, 3), expect.closeTo(-0.2, 3)]);
});

test.each([
  ["the trash can", ["bin"]],
  ["a milk carton", ["milk"]],
  ["red block", ["cube", "block"]],
  ["both batteries", ["battery"]],
])("%j can name only %j", (name, kinds) => {
  const fit = classesNamed(name).kinds;
  expect(KNOWN_KINDS.filter((_, i) => fit[i] > 0)).toEqual(kinds);
});
