import { cameraLookingAt } from "./camera.ts";
import { add, DEGREE, normalize, type Vec3 } from "./pose.ts";
import { PANDA } from "./robot/panda.ts";
import type { RobotSpec } from "./robot/spec.ts";
import { workAreaShift } from "./robot/work-area.ts";
import type { BodySpec, CameraSpec, WorldSpec } from "./spec.ts";

export const TABLE_TOP = { x: [-0.25, 0.95], y: [-0.65, 0.65] } as const;

export const MAIN_VIEW = { from: [1.1, 0, 0.75], to: [0.48, 0, 0.03] } as const;

/** Where the main camera stands and looks, so that it sees this robot's work area. */
export function mainViewOf(robot: RobotSpec): { from: Vec3; to: Vec3 } {
  const shift: Vec3 = [workAreaShift(robot), 0, 0];
  return { from: add(MAIN_VIEW.from, shift), to: add(MAIN_VIEW.to, shift) };
}

/** The standard table, robot, cameras and light around some bodies. */
export function standardWorld(
  bodies: BodySpec[],
  moreCameras: Record<string, CameraSpec> = {},
  robot: RobotSpec = PANDA,
): WorldSpec {
  const { from, to } = mainViewOf(robot);
  return {
    table: { ...TABLE_TOP, friction: 0.6, color: "#b08d63", pattern: "wood" },
    bodies,
    robot,
    joints: robot.home,
    cameras: {
      main: { mount: "world", pose: cameraLookingAt(from, to), fov: 45 * DEGREE },
      wrist: { mount: "hand", ...robot.wristCamera },
      ...moreCameras,
    },
    light: { direction: normalize([0.3, -0.45, 1]), direct: 0.65, ambient: 0.42 },
  };
}
