import { expect, test } from "vitest";
import { readSubgoal } from "../../policies/subgoal-text.ts";
import { clockSwitching, gripperSwitching } from "../../policies/switching/blind.ts";
import { afterGripperChange, onRise, orAfterTouch } from "../../policies/switching/cues.ts";
import { eventSwitching } from "../../policies/switching/event.ts";
import { countNeeded } from "../../policies/switching/tracking.ts";
import { TRACKING, VERIFYING, verifyingSwitching } from "../../policies/switching/verifying.ts";

const PLAN = ["put the egg in the bowl", "put the can on the plate", "put the mug on the tray"];

const robot = (gripper, grasping, height = 0.2) => ({
  gripper,
  grasping,
  hand: { position: [0, 0, height] },
});
const OPEN = () => robot(-1, false);
const holding = (from, to) => (step) => (step >= from && step < to ? robot(1, true) : OPEN());

/** The subgoal that a rule turns to, by the step at which it does. */
async function turnsOf(rule, steps, robotAt = OPEN, sentences = PLAN) {
  const plan = sentences.map(readSubgoal);
  const turns = {};
  for (let [step, index] = [0, 0]; step < steps && index < plan.length; step++) {
    const next = await rule.decide({ observation: { step, robot: robotAt(step) }, plan, index });
    if (next.index !== index) turns[step] = next.index;
    index = next.index;
  }
  return turns;
}

function verifier(answer) {
  const asked = [];
  const count = async ({ observation: { step }, subgoal: { object, destination } }) =>
    asked.push([step, object]) && answer(step, object, destination);
  return { asked, count };
}

test("the clock moves on whatever happens", async () => {
  expect(await turnsOf(clockSwitching(10), 25, holding(5, 25))).toEqual({ 10: 1, 20: 2 });
});

test("the gripper rule moves on 5 steps after a release, and not after closing on air", async () => {
  expect(await turnsOf(gripperSwitching(), 60, holding(10, 30))).toEqual({ 35: 1 });
  const onAir = (step) => robot(step >= 10 && step < 30 ? 1 : -1, false);
  expect(await turnsOf(gripperSwitching(), 60, onAir)).toEqual({});
});

test("the event rule asks after each gripper change, with the subgoal's first frame", async () => {
  const asked = [];
  const judge = async (start, { observation: { step } }) => asked.push([start.step, step]) && step === 35;
  const twice = (step) => holding(10, 30)(step % 40);
  expect(await turnsOf(eventSwitching(afterGripperChange(), judge), 60, twice)).toEqual({ 35: 1 });
  expect(asked).toEqual([
    [0, 15],
    [0, 35],
    [36, 55],
  ]);
});

test("a rise counts once for each dip, and wavering does not", () => {
  const rose = onRise();
  const heights = [0.3, 0.4, 0.2, 0.1, 0.12, 0.1, 0.15, 0.3, 0.28, 0.35, 0.1, 0.2];
  expect(heights.filter((height) => rose(robot(1, true, height)))).toEqual([0.15, 0.2]);
});

test("with closed fingers, a rise cues a question during a press or a push, and during no other step", async () => {
  const dip = (step) => robot(1, false, step >= 10 && step < 20 ? 0.03 : 0.2);
  const rules = () => [
    eventSwitching(orAfterTouch(afterGripperChange()), async () => true),
    verifyingSwitching(
      verifier(() => 1),
      VERIFYING,
    ),
  ];
  const turns = (first) => Promise.all(rules().map((rule) => turnsOf(rule, 40, dip, [first, PLAN[1]])));
  expect(await turns("press the button")).toEqual([{ 25: 1 }, { 25: 1 }]);
  expect(await turns("push the cube onto the mat")).toEqual([{ 25: 1 }, { 25: 1 }]);
  expect(await turns(PLAN[0])).toEqual([{}, {}]);
});

test("the verifier is asked every 45 steps and after a release, but never mid-carry", async () => {
  const no = verifier(() => 0);
  expect(await turnsOf(verifyingSwitching(no, VERIFYING), 200, holding(60, 120))).toEqual({});
  expect(no.asked.map(([step]) => step)).toEqual([45, 125, 170]);
});

test("two noes in a row revoke a subgoal, one does not, and no answer is no no", async () => {
  const turns = (...answers) => {
    const egg = verifier((step, object) => (object === "egg" ? answers[step / 45 - 1] : 0));
    return turnsOf(verifyingSwitching(egg, VERIFYING), 200);
  };
  expect(await turns(1, 0, 0, 0)).toEqual({ 45: 1, 135: 0 });
  expect(await turns(1, 0, 1, 0)).toEqual({ 45: 1 });
  expect(await turns(1, undefined, undefined, undefined)).toEqual({ 45: 1 });
});

test("the tracker skips what is done already, and revokes at once", async () => {
  const seen = verifier((step, object) => Number(object === "can" || (object === "egg" && step < 90)));
  expect(await turnsOf(verifyingSwitching(seen, TRACKING), 100)).toEqual({ 45: 2, 90: 0 });
});

test("identical subgoals take one question, and a count each", async () => {
  const cubes = verifier((step) => step / 45);
  const plan = ["a", "another", "a"].map((article) => `put ${article} cube in the bowl`);
  expect(await turnsOf(verifyingSwitching(cubes, TRACKING), 200, OPEN, plan)).toEqual({
    45: 1,
    90: 2,
    135: 3,
  });
  expect(cubes.asked).toHaveLength(3);
});

test("a step that the plan itself undoes is not revoked", async () => {
  const plan = ["put the egg on the plate", "put the egg in the bowl", "put the can in the bin"];
  const egg = verifier((step, _, destination) => Number(destination === (step < 90 ? "plate" : "bowl")));
  expect(await turnsOf(verifyingSwitching(egg, VERIFYING), 300, OPEN, plan)).toEqual({ 45: 1, 90: 2 });
});

test("a step that a stepwise planner repeats is a retry, and needs no second object", () => {
  const step = readSubgoal(PLAN[0]);
  expect(countNeeded([step, step], 1)).toBe(2);
  expect(countNeeded([step, { ...step, stepwise: true }], 1)).toBe(1);
});
