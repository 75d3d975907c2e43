// The perturbation `noise`: Gaussian noise on images and on the robot's own state.
import { clamp, displace, type Vec3 } from "../../sim/pose.ts";
import type { Observation } from "../observation.ts";
import { gaussian, type Random, randomStream } from "../random.ts";
import type { Scene } from "../scene.ts";

/** Each step's and camera's noise has its own stream, so it does not depend on what else is read. */
export function withNoise(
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
