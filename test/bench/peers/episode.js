// One episode of ours, as a user gets it: a new world and renderer, goal checks, the scripted agent, and RGB frames.
import { fileURLToPath } from "node:url";
import { createAgent } from "../../../dist/policies/agent.js";
import { createOracles } from "../../../dist/policies/oracle/index.js";
import { Orchestrator } from "../../../dist/policies/orchestrator.js";
import { rollout } from "../../../dist/policies/rollout.js";
import { placeScene } from "../../../dist/scenes/placement/place.js";
import { Simulation } from "../../../dist/scenes/simulation.js";
import { defaultStepLimit } from "../../../dist/scenes/step-limit.js";
import { readTasks } from "../../../dist/scenes/task/library.js";
import { Rasteriser } from "../../../dist/sim/render/raster/rasteriser.js";
import { CAMERA_NAMES } from "../../../dist/sim/spec.js";

export const CONTROL_HZ = 20;
export const IMAGE_SIDE = 224;

const [TASK] = readTasks(fileURLToPath(new URL("../eight-objects.yaml", import.meta.url)));

export const sceneOf = (seed) => placeScene(TASK, seed);

/** `onImages` gets both cameras' bytes at every step. Without it, nothing is drawn. */
export async function playEpisode(scene, { shadows = true, onImages } = {}) {
  const simulation = Simulation.start(scene, CONTROL_HZ);
  const oracles = createOracles(simulation);
  const act = async (observation) => {
    if (onImages) {
      const images = [];
      for (const camera of CAMERA_NAMES) images.push((await observation.image(camera, IMAGE_SIDE)).data);
      onImages(images, observation.step);
    }
    return oracles.policy.act(observation);
  };
  const agent = createAgent({ actionSpace: "ee_delta", act }, new Orchestrator(oracles));
  const renderer = new Rasteriser(scene.world, { shadows });
  try {
    return await rollout(simulation, agent, renderer, defaultStepLimit(scene, CONTROL_HZ));
  } finally {
    simulation.free();
  }
}
