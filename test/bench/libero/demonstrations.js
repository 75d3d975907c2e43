// Three short tasks as chunks of commands. The teacher reads true positions, and LIBERO alone draws its frames.
import { randomStream } from "../../../dist/scenes/random.js";
import { FULL_STEP } from "../../../dist/sim/mujoco/settings.js";
import { add, clamp, subtract } from "../../../dist/sim/pose.js";
import { range } from "./figures.js";
import { CAMERAS } from "./reference.js";

/** LIBERO stores the starts below this. From here on, a reset draws new ones. */
const FIRST_NEW_START = 50;
/** A stored start has noise on the arm's joints, so a new one gets some too, in radians. */
const JOINT_NOISE = 0.035;
/** The teacher's hand strays by up to this, in metres, so that its frames show how to come back. */
const STRAY = 0.02;
/** The last steps of a chunk let the hand come to rest. */
const BRAKING_STEPS = 2;
const [OPEN, CLOSE] = [-1, 1];

/**
 * Each chunk takes so many `steps` to go to a height `above` a place `at` an object, as that stood at the start.
 * `travel` is the steps of the chunk that carries the object across.
 */
export const carry = (object, grasp, destination, drop, travel) => [
  { steps: 14, object, at: grasp, above: 0.11, gripper: OPEN, strays: true },
  { steps: 7, object, at: grasp, above: 0.055, gripper: OPEN, strays: true },
  { steps: 8, object, at: grasp, above: 0, gripper: OPEN },
  { steps: 8, object, at: grasp, above: 0, gripper: CLOSE },
  { steps: 9, object, at: grasp, above: 0.1, gripper: CLOSE },
  { steps: travel, object: destination, at: drop, above: 0.08, gripper: CLOSE, strays: true },
  { steps: 9, object: destination, at: drop, above: 0, gripper: CLOSE },
  { steps: 6, object: destination, at: drop, above: 0, gripper: OPEN },
];

const [BOWL, RIM] = ["akita_black_bowl_1", [0, 0.045, 0.025]];
export const PLANS = {
  "libero_goal/put_the_bowl_on_the_plate": carry(BOWL, RIM, "plate_1", [0, 0.04, 0.035], 14),
  "libero_goal/put_the_cream_cheese_in_the_bowl": carry("cream_cheese_1", [0, 0, 0], BOWL, [0, 0, 0.02], 14),
  "libero_goal/put_the_bowl_on_the_stove": carry(BOWL, RIM, "flat_stove_1", [0.15, 0.03, 0.04], 18),
};

/** A chunk holds one command, given as the hand's whole shift in metres and then the gripper's command. */
export function commandsOf([x, y, z, gripper], steps) {
  const moving = steps - BRAKING_STEPS;
  const motion = [...[x, y, z].map((shift, axis) => clamp(shift / moving / FULL_STEP[axis], -1, 1)), 0, 0, 0];
  return range(steps).map((step) => [...motion.map((part) => (step < moving ? part : 0)), gripper]);
}

/** What the teacher would do in this view. */
export function lesson({ object, at, above, gripper }, start, view) {
  const target = add(add(start.positions[object], at), [0, 0, above]);
  return [...subtract(target, view.states.at(-1)), gripper];
}

export async function demonstrate(reference, task, index, cameras = CAMERAS) {
  const random = randomStream(task, index, "demonstration");
  const within = (most) => most * (2 * random() - 1);
  const start = await reference.begin(FIRST_NEW_START + index, {
    cameras,
    nudge: range(7).map(() => within(JOINT_NOISE)),
  });
  const frames = [];
  let view = start;
  for (const [chunk, part] of PLANS[task].entries()) {
    const label = lesson(part, start, view);
    frames.push({ chunk, pictures: view.pictures, label });
    const strayed = label.map((value, i) => value + (part.strays && i < 3 ? within(STRAY) : 0));
    view = await reference.act(
      commandsOf(strayed, part.steps),
      chunk < PLANS[task].length - 1 ? cameras : [],
    );
    if (view.done) break;
  }
  return { frames, success: view.done };
}
