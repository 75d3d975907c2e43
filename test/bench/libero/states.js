// Every task starts where LIBERO's does and rests there, and our predicates judge LIBERO's states as it does.
import { isDeepStrictEqual } from "node:util";
import { count, objectGap, percent, stateGap, sum } from "./figures.js";
import { IDLE } from "./reference.js";

const STATES_OF_A_TASK = 80;
const STARTS = 50;
/** An object rests if it moves less than this, in millimetres, over so many more idle steps. */
const REST = { drift: 1, steps: 10 };
const SAME_START_MM = 1;

async function startAndRest(side, task, episode) {
  await side.open(task);
  const start = await side.begin(episode);
  const later = await side.act(Array(REST.steps).fill(IDLE));
  return { start, drift: objectGap(start, later) };
}

export async function takeStates(reference, task, episode, states = STATES_OF_A_TASK) {
  const rest = await startAndRest(reference, task, episode);
  return { ...rest, episode, states: await reference.call("goal_states", { count: states, seed: episode }) };
}

export async function compareStates(ours, task, theirs) {
  const { start, drift } = await startAndRest(ours, task, theirs.episode);
  const differing = [];
  for (const [i, state] of theirs.states.entries())
    if (!isDeepStrictEqual((await ours.still(state)).verdicts, state.verdicts)) differing.push(i);
  return {
    task,
    startGap: {
      objects: objectGap(theirs.start, start),
      ...stateGap(theirs.start.states[0], start.states[0]),
    },
    drift: { ours: drift, theirs: theirs.drift },
    states: theirs.states.length,
    true: count(theirs.states, ({ verdicts }) => verdicts.every(Boolean)),
    differing,
  };
}

export async function measure({ reference, ours, work, allTasks, need }) {
  await need(allTasks);
  const tasks = [];
  for (const [i, task] of allTasks.entries()) {
    const theirs = await work.keep(`states/${task}`, () => takeStates(reference, task, i % STARTS));
    tasks.push(await work.keepOurs(`states/${task}`, task, () => compareStates(ours, task, theirs)));
  }
  return { tasks };
}

export function rows({ tasks }) {
  const worst = (key) => Math.max(...tasks.map(({ startGap }) => startGap[key])).toFixed(2);
  const same = count(tasks, ({ startGap }) => Math.max(startGap.objects, startGap.hand) < SAME_START_MM);
  const resting = (side) => count(tasks, ({ drift }) => drift[side] < REST.drift);
  const states = sum(tasks.map((task) => task.states));
  const trueShare = sum(tasks.map((task) => task.true)) / states;
  const differing = sum(tasks.map((task) => task.differing.length));
  return [
    {
      what: "Tasks that import, start and rest",
      measured:
        `${tasks.length} import, ${same} start within ${SAME_START_MM} mm of LIBERO (worst: object ${worst("objects")} mm, hand ` +
        `${worst("hand")} mm and ${worst("turn")} mrad), ${resting("ours")} rest (${resting("theirs")} in LIBERO)`,
      target: "All 130",
      met: resting("ours") === tasks.length && tasks.length >= 130,
    },
    {
      what: "Predicates",
      measured: `${percent(1 - differing / states, 2)} agree: ${differing} of ${states} states differ, ${percent(trueShare)} are true`,
      target: "99.9% of 10,000 states, a third true",
      met: differing <= states / 1000 && states >= 10_000 && trueShare >= 1 / 3,
    },
  ];
}
