// The same commands, played blind in both simulators.
import { run } from "../../../dist/harness/index.js";
import { readRecord } from "../../../dist/results/store/records.js";
import { randomStream } from "../../../dist/scenes/random.js";
import { FULL_STEP } from "../../../dist/sim/mujoco/settings.js";
import { clamp } from "../../../dist/sim/pose.js";
import { inTemporaryFolder } from "../support/timed-run.js";
import { count, mean, median, objectGap, percent, range, stateGap } from "./figures.js";
import { REPLAYED_TASKS } from "./tasks.js";

const STARTS = 5;
/** `scripted` is stopped here. With the rest, an episode stays within the shortest step limit. */
const MOST_STEPS = 200;
/** The last command is repeated, so that a success that comes a moment later counts. */
const LAST_REPEATS = 8;
/** A disturbed episode has a level shove of this size, in metres, in its first half. Every command is also off by a little. */
const SHOVE = { least: 0.035, most: 0.065, steps: 5 };
const JITTER = 0.05;
/** What LIBERO's own replay adds to each of the arm's angles, in radians. It moves the hand by about 0.01 mm. */
const NUDGE = Array(7).fill(1e-5);

async function scriptedCommands(task, out) {
  await run({
    task: [task],
    policy: "scripted",
    seeds: `0..${STARTS - 1}`,
    maxSteps: MOST_STEPS,
    workers: 1,
    out,
  });
  return range(STARTS).map((seed) => {
    const actions = readRecord(out, { task, seed }).steps.flatMap(({ action }) => (action ? [action] : []));
    return [...actions, ...Array(LAST_REPEATS).fill(actions.at(-1))].map((action) =>
      action.map((value, i) => clamp(value / (FULL_STEP[i] ?? 1), -1, 1)),
    );
  });
}

function disturbed(commands, random) {
  const [angle, size] = [2 * Math.PI * random(), SHOVE.least + (SHOVE.most - SHOVE.least) * random()];
  const step = Math.floor((random() * commands.length) / 2);
  const speed = size / SHOVE.steps / FULL_STEP[0];
  const shove = [speed * Math.cos(angle), speed * Math.sin(angle), 0, 0, 0, 0, commands[step][6]];
  return commands
    .toSpliced(step, 0, ...Array(SHOVE.steps).fill(shove))
    .map((command) => command.map((value, i) => (i < 6 ? value + JITTER * (2 * random() - 1) : value)));
}

export async function play(side, task, { episode, commands }, nudge) {
  await side.open(task);
  await side.begin(episode, { nudge });
  const { states, positions, done } = await side.act(commands);
  return { states, positions, done };
}

/** The hand's error is a mean over the steps that both took. */
export function compareReplays(theirs, ours) {
  const gaps = theirs.states.slice(0, ours.states.length).map((state, i) => stateGap(state, ours.states[i]));
  return {
    success: theirs.done,
    same: theirs.done === ours.done,
    lateBy: ours.states.length - theirs.states.length,
    hand: mean(gaps.map(({ hand }) => hand)),
    turn: mean(gaps.map(({ turn }) => turn)),
    objects: objectGap(theirs, ours),
  };
}

async function scriptsOf(task) {
  const plain = await inTemporaryFolder((out) => scriptedCommands(task, out));
  return plain.flatMap((commands, episode) => [
    { episode, commands },
    { episode, commands: disturbed(commands, randomStream(task, episode, "shove")) },
  ]);
}

export async function measure({ reference, ours, work, need }) {
  await need(REPLAYED_TASKS);
  const episodes = [];
  for (const task of REPLAYED_TASKS) {
    const scripts = await work.keep(`replay/${task}/commands`, () => scriptsOf(task));
    for (const [index, script] of scripts.entries()) {
      const name = `replay/${task}/${index}`;
      const theirs = await work.keep(name, () => play(reference, task, script));
      const result = compareReplays(theirs, await work.keepOurs(name, task, () => play(ours, task, script)));
      const again =
        result.same || (await work.keep(`${name}-again`, () => play(reference, task, script, NUDGE)));
      episodes.push({
        task,
        index,
        ...result,
        ...(!result.same && { itself: compareReplays(theirs, again) }),
      });
    }
  }
  return { episodes };
}

export function rows({ episodes }) {
  const share = (test, among = episodes) => count(among, test) / among.length;
  const differing = episodes.filter(({ same }) => !same);
  const successes = episodes.filter(({ same, success }) => same && success);
  const [tasks, failures] = [
    new Set(episodes.map(({ task }) => task)).size,
    share(({ success }) => !success),
  ];
  const isEnough = episodes.length >= 200 && tasks >= 20 && failures >= 1 / 3;
  const hands = episodes.map(({ hand }) => hand);
  return [
    {
      what: "Blind replay: outcome",
      measured:
        `The same in ${percent(share(({ same }) => same))} of ${episodes.length} episodes over ${tasks} tasks, ${percent(failures)} of them failures. ` +
        `Of the ${differing.length} others, ${count(differing, ({ success }) => success)} succeed only in LIBERO, and ` +
        `LIBERO differs from itself in ${count(differing, ({ itself }) => !itself.same)}. ` +
        `${percent(share(({ lateBy }) => lateBy === 0, successes))} of shared successes come at the same step`,
      target: "95% of 200 episodes over 20 tasks, a third failures",
      met: isEnough && differing.length <= episodes.length / 20,
    },
    {
      what: "Blind replay: hand",
      measured:
        `${mean(hands).toFixed(2)} mm on average (median episode ${median(hands).toFixed(2)}, worst ${Math.max(...hands).toFixed(1)}). ` +
        `All objects end within 1 cm in ${percent(share(({ objects }) => objects < 10))}`,
      target: "3 mm",
      met: isEnough && mean(hands) <= 3,
    },
  ];
}
