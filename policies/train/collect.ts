// Writes training samples: node collect.js FILE FIRST_SEED SAMPLES [STUDENT.onnx]
// A sample is three images, then float32s: state, target, and a chunk of actions, padded with zeros. See dataset.py.
import { open } from "node:fs/promises";
import { placeScene } from "../../scenes/placement/place.ts";
import { randomStream } from "../../scenes/random.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { InputError } from "../../sim/errors.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { createAgent } from "../agent.ts";
import { batcher } from "../onnx/batcher.ts";
import { Model } from "../onnx/model.ts";
import { onnxPolicy } from "../onnx/policy.ts";
import { createOracles } from "../oracle/index.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { Policy } from "../parts.ts";
import { defaultStepLimit, rollout } from "../rollout.ts";
import { TRAINING_TASK, trainingTask } from "./curriculum.ts";
import { CHUNK, Demonstrator, type Sample } from "./demonstrator.ts";

const ACTION_SIZE = 5;

async function demonstrate(seed: number, student: Policy | undefined): Promise<Sample[]> {
  const scene = placeScene(trainingTask(seed), seed);
  const simulation = Simulation.start(scene);
  try {
    const oracles = createOracles(simulation);
    const demonstrator = new Demonstrator(
      oracles.policy,
      randomStream(TRAINING_TASK, seed, "noise"),
      student,
    );
    const agent = createAgent(demonstrator, new Orchestrator(oracles));
    await rollout(
      simulation,
      agent,
      new Rasteriser(scene.world),
      defaultStepLimit(scene, simulation.world.controlHz) / 1.5,
    );
    return demonstrator.samples;
  } finally {
    simulation.free();
  }
}

function encode({ images, state, target, actions }: Sample): Uint8Array[] {
  const numbers = new Float32Array(state.length + target.length + CHUNK * ACTION_SIZE);
  numbers.set([...state, ...target, ...actions.flat()]);
  return [...images, new Uint8Array(numbers.buffer)];
}

const [path, firstSeed, wanted, studentPath] = process.argv.slice(2);
const model = studentPath ? await Model.open(studentPath, "cpu") : undefined;
const student = model && onnxPolicy(model.contract, batcher(model));
const file = await open(path, "w");
let seed = Number(firstSeed);
let written = 0;
for (; written < Number(wanted); seed++) {
  // A random task can be one that does not fit on the table.
  const samples = await demonstrate(seed, student).catch((thrown) =>
    thrown instanceof InputError ? [] : Promise.reject(thrown),
  );
  await file.writev(samples.flatMap(encode));
  written += samples.length;
}
await file.close();
console.error(`${path}: ${written} samples from seeds ${firstSeed}..${seed - 1}`);
