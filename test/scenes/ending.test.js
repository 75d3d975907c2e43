import { describe, expect, onTestFinished, test } from "vitest";
import { rollout } from "../../policies/rollout.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { add, pointingDown, scale, subtract } from "../../sim/pose.ts";
import { staged } from "../support/scenes.js";

/** Each leg is the seconds that it takes, where the hand goes, and the gripper's command. */
const PUT = [
  [0.6, [0.45, 0, 0.1], -1],
  [0.4, [0.45, 0, 0.02], -1],
  [0.6, [0.45, 0, 0.02], 1],
  [0.4, [0.45, 0, 0.06], 1],
  [0.6, [0.45, 0.1, 0.06], 1],
  [0.4, [0.45, 0.1, 0.027], 1],
];
const LEAVE = [...PUT, [0.4, [0.45, 0.1, 0.027], -1], [0.4, [0.45, 0.1, 0.15], -1]];
const takeBack = (pause) => [...PUT, [pause, [0.45, 0.1, 0.027], -1], [0.6, [0.45, 0.1, 0.027], 1]];

async function play(legs, controlHz, change) {
  const { scene } = staged(
    { objects: { die: { kind: "cube" }, mat: { kind: "coaster" } }, goals: [{ put: "die", on: "mat" }] },
    { die: [0.45, 0, 0.02], mat: [0.45, 0.1, 0] },
    change,
  );
  const simulation = Simulation.start(scene, controlHz);
  onTestFinished(() => simulation.free());
  const start = simulation.trueState.robot.hand.position;
  const actions = legs.flatMap(([seconds, to, gripper], leg) => {
    const [from, count] = [legs[leg - 1]?.[1] ?? start, Math.round(seconds * controlHz)];
    return Array.from({ length: count }, (_, i) => [
      ...add(from, scale(subtract(to, from), (i + 1) / count)),
      ...pointingDown(0),
      gripper,
    ]);
  });
  const step = async (seen) => ({ action: actions[seen.step] ?? actions.at(-1) });
  const { steps, success } = await rollout(
    simulation,
    { actionSpace: "ee_pose", step, close() {} },
    undefined,
    actions.length + controlHz,
  );
  const secondsAt = (test) => steps.findIndex(test) / controlHz;
  return { steps, success, secondsAt, seconds: (steps.length - 1) / controlHz };
}

const isAchieved = ({ verdicts }) => verdicts[0].achieved;

describe.each([5, 20, 50])("at %i Hz", (controlHz) => {
  const expectAbout = (seconds, expected) =>
    expect(Math.abs(seconds - expected)).toBeLessThanOrEqual(1 / controlHz + 1e-9);

  test("a goal counts after a quarter of a second, and the episode ends 0.8 s later", async () => {
    const { success, secondsAt, seconds } = await play(LEAVE, controlHz);
    expect(success).toBe(true);
    expectAbout(secondsAt(isAchieved) - secondsAt(({ verdicts }) => verdicts[0].reason === "settling"), 0.25);
    expectAbout(seconds - secondsAt(isAchieved), 0.8);
  });

  test.each([1, 2])("an object that is taken back after %i s is a failure", async (pause) => {
    const { steps, success } = await play(takeBack(pause), controlHz);
    expect([steps.some(isAchieved), success]).toEqual([true, false]);
    expect(steps.filter((step) => step.robot.grasping && isAchieved(step))).toEqual([]);
  });

  test("a disturbance comes after half a second, and is never outrun by the end", async () => {
    const { success, secondsAt } = await play(LEAVE, controlHz, (scene) => {
      scene.perturbation = { name: "disturbance", undoneGoal: 0 };
    });
    expect(success).toBe(false);
    expectAbout(secondsAt(({ disturbed }) => disturbed !== undefined) - secondsAt(isAchieved), 0.5);
  });
});

test("a hand that stays open around its object succeeds, 10 s later", async () => {
  const { success, secondsAt, seconds } = await play([...PUT, [0.4, [0.45, 0.1, 0.027], -1]], 10);
  expect(success).toBe(true);
  expect(seconds - secondsAt(isAchieved)).toBeCloseTo(10);
});
