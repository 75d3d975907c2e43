// The perturbations that come between an agent and the world.
import { gaussian, type Random, randomStream } from "../scenes/random.ts";
import type { Scene } from "../scenes/scene.ts";
import { clamp, displace, type Vec3 } from "../sim/pose.ts";
import type { Action, ActionSpace } from "../sim/robot/action-spaces.ts";
import type { RobotState } from "../sim/spec.ts";
import type { Agent } from "./agent.ts";
import type { Observation } from "./parts.ts";

/** The action that keeps the robot where it is. */
function standStill(space: ActionSpace, { hand, joints }: RobotState): Action {
  if (space === "ee_pose") return [...hand.position, ...hand.orientation, 0];
  return space === "joint_position" ? [...joints, 0] : Array(space === "ee_delta" ? 7 : 8).fill(0);
}

function delayed(agent: Agent, steps: number): Agent {
  let line: Action[] | undefined;
  return {
    ...agent,
    async step(observation) {
      line ??= Array(steps).fill(standStill(agent.actionSpace, observation.robot));
      const decision = await agent.step(observation);
      const [action, ...rest] = [...line, decision.action];
      line = rest;
      return { ...decision, action };
    },
  };
}

/** Each step's and camera's noise has its own stream, so it does not depend on what else is read. */
function noisy(
  observation: Observation,
  { task, seed }: Scene,
  noise: { pixel: number; state: number },
): Observation {
  const stream = (what: string): Random => randomStream(task, seed, `noise ${observation.step} ${what}`);
  const random = stream("robot");
  const error = (): number => noise.state * gaussian(random);
  const errors = (): Vec3 => [error(), error(), error()];
  const { robot } = observation;
  return {
    ...observation,
    robot: {
      ...robot,
      joints: robot.joints.map((angle) => angle + error()),
      hand: displace(robot.hand, errors(), errors()),
    },
    image: (camera, size) =>
      observation.image(camera, size).then((image) => {
        const grain = stream(camera);
        return {
          ...image,
          data: image.data.map((value) => clamp(Math.round(value + noise.pixel * gaussian(grain)), 0, 255)),
        };
      }),
  };
}

/** An agent that sees and acts through its scene's noise and delay. Its decisions carry the action that takes effect. */
export function perturbed(agent: Agent, scene: Scene): Agent {
  const { noise, delay } = scene.perturbation;
  if (delay) return delayed(agent, delay);
  return noise ? { ...agent, step: (observation) => agent.step(noisy(observation, scene, noise)) } : agent;
}
