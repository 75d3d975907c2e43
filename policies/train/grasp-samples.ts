// What the wrist would see over each loose object, and the grasp that the teacher would choose there.
// It takes no physics, so it teaches many more grasps than the episodes have. These samples have no actions.
import { lowestHeight, openHand, planGrasp, reachableYaws } from "../../scenes/grasp.ts";
import { observe } from "../../scenes/observation.ts";
import { referenceCamera } from "../../scenes/placement/workspace.ts";
import { between, choose, type Random } from "../../scenes/random.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { project } from "../../sim/camera.ts";
import { add, at, length, pointingDown, subtract, type Vec3 } from "../../sim/pose.ts";
import type { Renderer } from "../../sim/render/renderer.ts";
import { inverseKinematics, restingState } from "../../sim/robot/kinematics.ts";
import { type Sample, sampleOf } from "./sample.ts";

export async function graspSamples(
  { scene, world }: Simulation,
  renderer: Renderer,
  random: Random,
): Promise<Sample[]> {
  const samples: Sample[] = [];
  const arm = world.spec.robot;
  const hand = openHand(arm.gripper, 0);
  for (const { body } of scene.objects.filter(({ inside, surface }) => !inside && !surface)) {
    const centre = world.centreOfMass(body);
    const yaw = choose(random, reachableYaws(arm, centre, 0, []).slice(0, 14)) + between(random, -0.13, 0.13);
    const grasp = planGrasp(world, body, yaw);
    if (!grasp?.clear) continue;
    const [away, bearing] = [0.003 * 25 ** random(), between(random, -Math.PI, Math.PI)];
    const [x, y, z] = add(grasp.position, [
      away * Math.cos(bearing),
      away * Math.sin(bearing),
      between(random, 0.01, 0.15),
    ]);
    const position: Vec3 = [
      x,
      y,
      Math.max(z, lowestHeight(world, hand, { position: [x, y, z], yaw }, []) + 0.005),
    ];
    const joints = inverseKinematics(arm, at(position, pointingDown(yaw)), world.state.robot.joints);
    const robot = restingState(arm, joints);
    if (length(subtract(robot.hand.position, position)) > 0.001) continue;
    const observation = observe(scene, 0, { ...world.state, robot }, renderer);
    samples.push(await sampleOf(observation, "reach", project(referenceCamera(scene.world), centre), grasp));
  }
  return samples;
}
