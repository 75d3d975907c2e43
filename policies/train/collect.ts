// Writes training samples to NAME.samples, and views of a moved camera to NAME.views. dataset.py reads both.
// node collect.js NAME FIRST_SEED SAMPLES [STUDENT.onnx]
import { open } from "node:fs/promises";
import { choose, randomStream } from "../../scenes/random.ts";
import { Simulation } from "../../scenes/simulation.ts";
import { defaultStepLimit } from "../../scenes/step-limit.ts";
import { InputError } from "../../sim/errors.ts";
import { Rasteriser } from "../../sim/render/raster/rasteriser.ts";
import { createAgent } from "../agent.ts";
import { batcher } from "../onnx/batcher.ts";
import { Model } from "../onnx/model.ts";
import { onnxPolicy } from "../onnx/policy.ts";
import { createOracles } from "../oracle/index.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { Policy } from "../parts.ts";
import { rollout } from "../rollout.ts";
import { TRAINING_TASK, trainingScene } from "./curriculum.ts";
import { Demonstrator } from "./demonstrator.ts";
import { graspSamples } from "./grasp-samples.ts";
import { encode, type Sample } from "./sample.ts";
import { randomView } from "./views.ts";

const VIEWS_PER_EPISODE = 10;
const STEPS_BETWEEN_GRASP_SAMPLES = 20;
/** An episode that is stuck ends early, or it would fill the data with one state. */
const STEP_LIMIT_CUT = 1.7;

async function demonstrate(
  seed: number,
  student: Policy | undefined,
): Promise<{ samples: Sample[]; views: Uint8Array[] }> {
  const scene = trainingScene(seed);
  const simulation = Simulation.start(scene);
  try {
    const oracles = createOracles(simulation);
    const random = randomStream(TRAINING_TASK, seed, "noise");
    const demonstrator = new Demonstrator(oracles.policy, random, student);
    const rasteriser = new Rasteriser(scene.world);
    const orchestrator = new Orchestrator(oracles);
    const agent = createAgent(demonstrator, {
      async direct(observation) {
        if (observation.step % STEPS_BETWEEN_GRASP_SAMPLES === 0 && !observation.robot.grasping)
          demonstrator.samples.push(...(await graspSamples(simulation, rasteriser, random)));
        return orchestrator.direct(observation);
      },
    });
    const stepLimit = defaultStepLimit(scene, simulation.world.controlHz) / STEP_LIMIT_CUT;
    const { steps } = await rollout(simulation, agent, rasteriser, stepLimit);
    const views = Array.from({ length: student ? 0 : VIEWS_PER_EPISODE }, () =>
      randomView(random, rasteriser, scene.world.cameras.main, choose(random, steps)),
    );
    return { samples: demonstrator.samples, views: views.flat() };
  } finally {
    simulation.free();
  }
}

const [name, firstSeed, wanted, studentPath] = process.argv.slice(2);
const model = studentPath ? await Model.open(studentPath, "cpu") : undefined;
const student = model && onnxPolicy(model.contract, batcher(model));
const [sampleFile, viewFile] = await Promise.all(
  ["samples", "views"].map((ending) => open(`${name}.${ending}`, "w")),
);
let seed = Number(firstSeed);
let written = 0;
for (; written < Number(wanted); seed++) {
  const { samples, views } = await demonstrate(seed, student).catch((thrown) =>
    thrown instanceof InputError ? { samples: [], views: [] } : Promise.reject(thrown),
  );
  await Promise.all([sampleFile.writev(samples.flatMap(encode)), viewFile.writev(views)]);
  written += samples.length;
}
await Promise.all([sampleFile.close(), viewFile.close()]);
console.error(`${name}: ${written} samples from seeds ${firstSeed}..${seed - 1}`);
