import { InputError } from "../../sim/errors.ts";
import { openWorld } from "../../sim/open-world.ts";
import { length, type Pose, subtract } from "../../sim/pose.ts";
import { TABLE } from "../../sim/spec.ts";
import { planFetch } from "../contact/fetching.ts";
import { verbOf } from "../goals/verbs/index.ts";
import { checkImportedUse } from "../libero/limits.ts";
import { settledScene } from "../libero/scene.ts";
import { perturbScene } from "../perturbations/perturb-scene.ts";
import { perturbTask } from "../perturbations/perturb-task.ts";
import type { PerturbationName } from "../perturbations/perturbation.ts";
import { randomStream } from "../random.ts";
import type { Scene } from "../scene.ts";
import { Simulation } from "../simulation.ts";
import type { Task } from "../task/task.ts";
import { arrange, type LayoutOptions } from "./arrange.ts";
import { type Assembly, assemble } from "./assemble.ts";
import { findFault } from "./check-scene.ts";
import { resolveReferences } from "./references.ts";

/** Gaps between objects on the table, in metres. A crowded task falls back on the narrower ones. */
const GAPS = [0.045, 0.03, 0.015];
const LAYOUTS_PER_GAP = 100;
/** Layouts that get as far as physics, which costs far more than sampling one. */
const TRIALS_PER_GAP = 25;
const MAX_SETTLING_STEPS = 40;
const STILL_SPEED = 0.001;
const STILL_SPIN = 0.02;
/** An object that moves further than this while it settles has fallen or been pushed out. */
const MAX_SETTLING_SHIFT = 0.01;
const STAND_STILL = [0, 0, 0, 0, 0, 0, 0];

export const withPoses = (scene: Scene, poses: readonly Pose[]): Scene => ({
  ...scene,
  world: { ...scene.world, bodies: scene.world.bodies.map((body, i) => ({ ...body, pose: poses[i] })) },
});

/** The scene once everything has come to rest, or a message that names the object that does not. */
function settle(scene: Scene): Scene | string {
  const world = openWorld(scene.world);
  const { bodies } = scene.world;
  const isMoving = (_: unknown, i: number): boolean => {
    const { linear, angular } = world.velocity(i);
    const shift = subtract(world.state.bodies[i].position, bodies[i].pose.position);
    return length(linear) > STILL_SPEED || length(angular) > STILL_SPIN || length(shift) > MAX_SETTLING_SHIFT;
  };
  try {
    const [inArm] = world.armOverlaps().filter((body) => body !== TABLE);
    if (inArm !== undefined) return `"${bodies[inArm].name}" is where the robot's base or arm is`;
    do world.step("ee_delta", STAND_STILL);
    while (world.steps < MAX_SETTLING_STEPS && (world.steps < 2 || bodies.some(isMoving)));
    const body = bodies.find(isMoving);
    return body ? `"${body.name}" does not stay where it is put` : withPoses(scene, world.state.bodies);
  } finally {
    world.free();
  }
}

/** The bodies whose place the task gives, and that its goals only ever carry. */
function carriedFromGivenPlace({ task, scene, groups }: Assembly): number[] {
  return groups
    .flatMap((group, i) => (task.objects[i].at ? group : []))
    .filter((object) => {
      const goals = scene.goals.filter(({ objects }) => objects.includes(object));
      return goals.length > 0 && goals.every((goal) => verbOf(goal).grasps === "object");
    })
    .map((object) => scene.objects[object].body);
}

/** The scene, or a message that says why it is unfit. The `fetchable` bodies may start a little past the robot's reach. */
function checked(scene: Scene, fetchable: readonly number[]): Scene | string {
  const simulation = Simulation.start(scene);
  let fetched: Simulation | undefined;
  try {
    const { world } = simulation;
    const plans = scene.world.bodies.map((_, i) => (fetchable.includes(i) ? planFetch(world, i) : undefined));
    const poses = scene.world.bodies.map(({ pose }, i) => plans[i]?.fetched ?? pose);
    if (plans.some(Boolean)) fetched = Simulation.start(withPoses(scene, poses));
    return findFault(simulation, fetched) ?? scene;
  } finally {
    fetched?.free();
    simulation.free();
  }
}

function findLayout(assembly: Assembly, options: Omit<LayoutOptions, "gap">): Scene {
  const { task, scene } = assembly;
  const random = randomStream(task.id, scene.seed, "placement");
  const fetchable = carriedFromGivenPlace(assembly);
  let crowded = "";
  let fault: string | undefined;
  for (const gap of GAPS) {
    for (let layout = 0, trials = 0; layout < LAYOUTS_PER_GAP && trials < TRIALS_PER_GAP; layout++) {
      const spread = arrange(assembly, random, { ...options, gap });
      const poses = typeof spread === "string" ? spread : resolveReferences(assembly, spread);
      if (typeof poses === "string") {
        crowded = poses;
        continue;
      }
      trials++;
      const settled = settle(withPoses(scene, poses));
      const result = typeof settled === "string" ? settled : checked(settled, fetchable);
      if (typeof result !== "string") return result;
      fault = result;
    }
  }
  const ofTable = task.table ? `, or the table's "size" and "center"` : "";
  throw new InputError(
    `${task.source}: "${task.id}" cannot be placed at seed ${scene.seed}: ${fault ?? crowded}. Try fewer or smaller objects, or change their "at", "in" and "on"${ofTable}`,
  );
}

/** The scene of a task at a seed: within reach, free of overlap, visible, at rest and not yet solved. */
export function placeScene(task: Task, seed: number, perturbation: PerturbationName = "none"): Scene {
  const random = randomStream(task.id, seed, perturbation);
  checkImportedUse(task, { seed, perturbation });
  if (task.imported) return perturbScene(settledScene(task.imported, seed), perturbation, random);
  const assembly = assemble(perturbTask(task, perturbation, random), seed);
  const scene = findLayout(assembly, {
    extras: { from: task.objects.length, random },
    unseenPositions: perturbation === "positions",
  });
  return perturbScene(scene, perturbation, random);
}
