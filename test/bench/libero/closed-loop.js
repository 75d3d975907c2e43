// A camera policy that has seen only LIBERO's frames, scored there and here.
import { join } from "node:path";
import { commandsOf, demonstrate, PLANS } from "./demonstrations.js";
import { count, percent, range } from "./figures.js";
import { CAMERAS, pythonWorker } from "./reference.js";

const TASKS = Object.keys(PLANS);
export const SIDE = 96;
const DEMONSTRATIONS_OF_A_TASK = 30;
/** In steps of training. */
const CHECKPOINTS = [30, 200, 2000];
const STARTS = 50;
/** A policy that always fails would agree with itself anywhere, so one checkpoint must reach this rate in LIBERO. */
const LEAST_BEST_RATE = 0.25;

const fileOf = (work, steps) => join(work.folder, "closed-loop", `checkpoint-${steps}.pt`);

export async function train({ reference, work }, policy) {
  const demonstrations = [];
  for (const task of TASKS) {
    const names = range(DEMONSTRATIONS_OF_A_TASK).map(
      (index) => `closed-loop/${task}/demonstration-${index}`,
    );
    for (const [index, name] of names.entries()) {
      await work.keep(name, async () => {
        await reference.open(task, { side: SIDE });
        return demonstrate(reference, task, index);
      });
    }
    demonstrations.push(names.map((name) => work.fileOf(name)));
  }
  const checkpoints = Object.fromEntries(CHECKPOINTS.map((steps) => [fileOf(work, steps), steps]));
  return policy.play({ call: "train", demonstrations, checkpoints });
}

/** The episode ends with the plan's last chunk, or at the first step at which the task is done. */
async function succeeds(side, policy, checkpoint, task, episode) {
  await side.open(task, { side: SIDE });
  let view = await side.begin(episode, { cameras: CAMERAS });
  for (const [chunk, { steps }] of PLANS[task].entries()) {
    const { pictures } = view;
    const label = await policy.play({ call: "act", checkpoint, pictures, task: TASKS.indexOf(task), chunk });
    view = await side.act(commandsOf(label, steps), chunk < PLANS[task].length - 1 ? CAMERAS : []);
    if (view.done) break;
  }
  return view.done;
}

export async function measure(context) {
  const { reference, ours, work, need, torchPython } = context;
  await need(TASKS);
  const policy = pythonWorker(torchPython, "policy.py");
  try {
    // Better to learn now than after the demonstrations that there is no PyTorch.
    await policy.play({ call: "version" });
    const trainingErrors = await work.keep("closed-loop/training", () => train(context, policy));
    const episodes = [];
    for (const task of TASKS) {
      // Episodes go in order, since LIBERO must repeat all its resets to go back to an earlier one.
      for (const steps of CHECKPOINTS) {
        for (const episode of range(STARTS)) {
          const name = `closed-loop/${task}/${episode}-${steps}`;
          const play = (side) => () => succeeds(side, policy, fileOf(work, steps), task, episode);
          const theirs = await work.keep(name, play(reference));
          episodes.push({ task, episode, steps, theirs, ours: await work.keepOurs(name, task, play(ours)) });
        }
      }
    }
    return { trainingErrors, episodes };
  } finally {
    await policy.close();
  }
}

export function rows({ episodes }) {
  const scores = CHECKPOINTS.map((steps) => {
    const own = episodes.filter((episode) => episode.steps === steps);
    const rate = (side) => count(own, (episode) => episode[side]) / own.length;
    return { ours: rate("ours"), theirs: rate("theirs"), episodes: own.length };
  });
  const losesOrder = scores.some((a) => scores.some((b) => a.theirs < b.theirs && a.ours >= b.ours));
  const list = (side) => scores.map((score) => percent(score[side])).join(", ");
  const same = count(episodes, ({ ours, theirs }) => ours === theirs) / episodes.length;
  return [
    {
      what: "Closed loop",
      measured: `${list("ours")} here and ${list("theirs")} in LIBERO, over ${scores[0].episodes} episodes each. ${percent(same)} of episodes end alike`,
      target: "Within 10 points over 150 episodes, in the same order",
      met:
        !losesOrder &&
        scores.some(({ theirs }) => theirs >= LEAST_BEST_RATE) &&
        scores.every(({ ours, theirs, episodes }) => Math.abs(ours - theirs) <= 0.1 && episodes >= 150),
    },
  ];
}
