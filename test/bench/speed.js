// Control steps a second, ours beside robosuite's, MuJoCo's and LIBERO's. docs/speed.md has the method.
// npm run bench -- speed FILE.png also saves frames of every side.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { IMAGE_SIDE, playEpisode, sceneOf } from "./peers/episode.js";
import { checkFrames, saveSheet } from "./peers/frames.js";
import { install, softwareRenderers } from "./peers/install.js";
import { timeLibero } from "./peers/libero.js";
import { describeEpisode } from "./peers/scene.js";
import { chooseCore, Worker } from "./peers/worker.js";

/** Odd, so that the median is one of them. */
const ROUNDS = 5;
/** A quick episode is played again until it has filled this time, or cold caches would count against it. */
const LEAST_SECONDS = 0.5;
const RENDERER_TRIALS = 3;

/** V8 needs about 3,000 steps to finish optimising. The rasteriser gets them from two kinds of work. */
const WORKS = {
  cameras: { request: { cameras: true, shadows: true }, warmUpSteps: 1500 },
  plain: { request: { cameras: true, shadows: false }, warmUpSteps: 1500 },
  state: { request: { cameras: false, shadows: false }, warmUpSteps: 3000 },
};

const COMPARISONS = {
  robosuiteCameras: { peer: "robosuite", work: "cameras", label: "robosuite, two cameras" },
  robosuiteState: { peer: "robosuite", work: "state", label: "robosuite, no cameras" },
  mujocoCameras: { peer: "mujoco", work: "cameras", label: "MuJoCo, two cameras" },
  mujocoCamerasPlain: { peer: "mujoco", work: "plain", label: "MuJoCo, two cameras, no shadows" },
  mujocoState: { peer: "mujoco", work: "state", label: "MuJoCo, no cameras" },
};

const LIBERO_LABELS = { liberoCameras: "LIBERO, two cameras", liberoState: "LIBERO, no cameras" };

/** Steps that a peer plays to warm up a renderer, and in each trial of it: about a second's worth at most. */
const TRIAL_STEPS = { robosuite: 5, mujoco: 60 };

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
const rateOf = ({ steps, seconds }) => steps / seconds;
const rounded = (value) => Number(value.toPrecision(3));

function spread(values) {
  const sorted = values.map(rounded).sort((a, b) => a - b);
  return { median: sorted[(sorted.length - 1) / 2], least: sorted[0], most: sorted.at(-1) };
}

/** Plays our episode once, and writes it down for MuJoCo to follow. */
async function prepareEpisode(seed, folder) {
  const scene = sceneOf(seed);
  const { steps } = await playEpisode(scene);
  const file = join(folder, `${seed}.json`);
  writeFileSync(file, JSON.stringify(describeEpisode(scene, steps)));
  return { seed, file, length: steps.length - 1 };
}

/** Warms up each of a peer's workers, and gives the one with the best trial. */
async function fastest(workers, request) {
  const trials = [];
  for (const worker of workers) await worker.play(request);
  for (let trial = 0; trial < RENDERER_TRIALS && workers.length > 1; trial++) {
    for (const worker of workers) trials.push({ worker, rate: rateOf(await worker.play(request)) });
  }
  return trials.sort((a, b) => b.rate - a.rate)[0]?.worker ?? workers[0];
}

/** On other scenes than those that are timed, with the kinds of work mixed as they will be. */
async function warmUp(worker) {
  const played = mapValues(WORKS, () => 0);
  const unfinished = () => Object.keys(WORKS).filter((work) => played[work] < WORKS[work].warmUpSteps);
  for (let seed = ROUNDS; unfinished().length > 0; seed++) {
    for (const work of unfinished())
      played[work] += (await worker.play({ seed, ...WORKS[work].request })).steps;
  }
}

/** A side is one worker at one kind of work. Those that are compared are neighbours in the list. */
async function prepareSides(ours, peers, episode) {
  const sides = [];
  for (const [work, { request }] of Object.entries(WORKS)) {
    const theirs = [];
    for (const [key, { peer }] of Object.entries(COMPARISONS).filter(([, row]) => row.work === work)) {
      const worker = request.cameras
        ? await fastest(peers[peer], { ...episode, ...request, steps: TRIAL_STEPS[peer] })
        : await fastest(peers[peer].slice(0, 1), { ...episode, ...request });
      theirs.push({ name: key, worker, request, samples: [] });
    }
    sides.push(...theirs.toSpliced(1, 0, { name: work, worker: ours, request, samples: [] }));
  }
  await warmUp(ours);
  return sides;
}

async function sample({ name, worker, request }, episode) {
  const total = { steps: 0, seconds: 0 };
  for (;;) {
    const reply = await worker.play({ ...episode, ...request });
    total.steps += reply.steps;
    total.seconds += reply.seconds;
    if (request.cameras) checkFrames(name, reply.frames);
    if (total.seconds >= LEAST_SECONDS) return { ...reply, ...total };
  }
}

const summariseLibero = ({ versions, rounds }) =>
  mapValues(rounds, (rates) => ({
    ratio: spread(rates.map(({ ours, theirs }) => ours / theirs)),
    ours: { stepsPerSecond: spread(rates.map(({ ours }) => ours)) },
    theirs: { stepsPerSecond: spread(rates.map(({ theirs }) => theirs)), versions },
  }));

function summarise(sides, libero) {
  const samplesOf = (name) => sides.find((side) => side.name === name).samples;
  const summary = (samples) => ({
    stepsPerSecond: spread(samples.map(rateOf)),
    placed: samples.filter(({ placed }) => placed).length,
  });
  const comparisons = mapValues(COMPARISONS, ({ work }, key) => {
    const [ours, theirs] = [samplesOf(work), samplesOf(key)];
    const { versions, renderer } = theirs[0];
    return {
      ratio: spread(ours.map((our, round) => rateOf(our) / rateOf(theirs[round]))),
      ours: summary(ours),
      theirs: { ...summary(theirs), versions, renderer },
    };
  });
  const ratios = mapValues({ ...comparisons, ...libero }, ({ ratio }) => ratio.median);
  return { ratios, rounds: ROUNDS, comparisons, libero };
}

export async function measure(sheet) {
  const core = chooseCore();
  const renderers = softwareRenderers();
  const pythons = mapValues(TRIAL_STEPS, (_, peer) => install(peer));
  const liberoPython = install("libero");
  const folder = mkdtempSync(join(tmpdir(), "tableloop-speed-"));
  const ours = new Worker(core, process.execPath, "ours.js");
  const peers = mapValues(pythons, (python, peer) =>
    renderers.map((env) => new Worker(core, python, `${peer}_peer.py`, env)),
  );
  try {
    console.error("Warming up, and choosing each peer's renderer");
    const sides = await prepareSides(ours, peers, await prepareEpisode(ROUNDS, folder));
    for (let round = 0; round < ROUNDS; round++) {
      console.error(`Round ${round + 1} of ${ROUNDS}`);
      const episode = await prepareEpisode(round, folder);
      for (const side of round % 2 ? sides.toReversed() : sides)
        side.samples.push(await sample(side, episode));
    }
    const drawing = sides.filter(({ request }) => request.cameras);
    if (sheet)
      await saveSheet(
        sheet,
        drawing.map(({ samples }) => samples[0].frames),
      );
    console.error("LIBERO's tasks");
    return summarise(sides, summariseLibero(await timeLibero(liberoPython, folder)));
  } finally {
    await Promise.all([ours, ...Object.values(peers).flat()].map((worker) => worker.close()));
    rmSync(folder, { recursive: true });
  }
}

export function describe({ rounds, comparisons, libero }) {
  const figure = ({ median, least, most }) => `${median} (${least} to ${most})`;
  const row = (label, ...cells) =>
    `  ${label.padEnd(33)}${cells.map((cell) => cell.padEnd(26)).join("")}`.trimEnd();
  const rates = ({ label, ours, theirs, ratio }) =>
    row(label, figure(ours.stepsPerSecond), figure(theirs.stepsPerSecond), figure(ratio));
  const rows = Object.entries(comparisons).map(([key, result]) => ({ ...COMPARISONS[key], ...result }));
  const peerOf = ({ versions, renderer }) =>
    [...Object.entries(versions).map((pair) => pair.join(" ")), renderer ?? "no renderer"].join(", ");
  return [
    `Control steps a second on one core, with 8 objects and ${IMAGE_SIDE} px cameras. Median and range of ${rounds} rounds:`,
    row("Peer and work", "Ours", "Theirs", "Ratio"),
    ...rows.map(rates),
    "On three of LIBERO's tasks, with 256 px cameras, by CPU time:",
    ...Object.entries(libero).map(([key, result]) => rates({ label: LIBERO_LABELS[key], ...result })),
    "What each peer ran on:",
    ...rows.map(({ label, theirs }) => row(label, peerOf(theirs))),
    ...rows
      .filter(({ ours, theirs }) => Math.min(ours.placed, theirs.placed) < rounds)
      .map(
        ({ label, ours, theirs }) =>
          `${label}: objects ended in place in ${ours.placed} of our ${rounds} episodes, and ${theirs.placed} of theirs.`,
      ),
  ];
}
