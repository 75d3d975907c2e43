// A task's robot: a built-in one by its name, or an arm from a URDF file.
import { resolve } from "node:path";
import { z } from "zod";
import { ROBOT_NAMES, ROBOTS } from "../../sim/robot/built-in.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { oneOf, plainMessage, strictObject } from "./yaml-file.ts";

/** In metres from the base. A larger number was probably meant as centimetres. */
const MOST_REACH = 2;

const text = z.string().trim().min(1);
const metres = z.number().positive().max(MOST_REACH, `must be at most ${MOST_REACH}, and the unit is metres`);

const builtIn = oneOf("robot", ROBOT_NAMES);
const fromUrdf = strictObject({
  urdf: text.describe("The URDF file of a serial arm"),
  name: text.optional().describe("As presets and datasets name it. The default is the URDF's own"),
  gripper: text
    .optional()
    .describe(`For an arm that has none: a URDF file, or the hand of ${ROBOT_NAMES.join(" or ")}`),
  base: text.optional().describe("The link that stands on the table. The default is the root"),
  flange: text.optional().describe("The link that holds the gripper"),
  packages: z.record(z.string(), text).default({}).describe("The folder of each ROS package that has meshes"),
  home: z.array(z.number()).optional().describe("The joint angles at the start, in degrees"),
  reach: z
    .tuple([metres, metres])
    .refine(([inner, outer]) => inner < outer, "the nearest distance comes first")
    .optional()
    .describe("The nearest and furthest distance from the base at which objects are placed"),
  grip: strictObject({
    force: z.number().min(5).max(100).optional().describe("Newtons, for each finger"),
    speed: z.number().min(0.02).max(0.2).optional().describe("Metres a second, for each finger"),
  }).optional(),
});

/** A union's own message says nothing, so this gives that of the form which was meant. */
function whyNoRobot({ input }: { input?: unknown }): string {
  if (typeof input === "string" && /\.(urdf|xacro)$/i.test(input))
    return `write a file as { urdf: ${input} }`;
  const meant = typeof input === "string" ? builtIn : fromUrdf;
  const [{ path, message }] = meant.safeParse(input, { error: plainMessage }).error?.issues ?? [];
  const other = meant === builtIn ? " For another arm, write { urdf: FILE }" : "";
  return [...path, message].join(": ") + other;
}

export const robotSchema = z.union([builtIn, fromUrdf], { error: whyNoRobot });

/** An arm whose files have not been read yet. Its paths are absolute, and `source` is the place that names it. */
export type UrdfRobot = z.output<typeof fromUrdf> & { source: string };
export type RobotChoice = RobotSpec | UrdfRobot;

/** `folder` is the one that its paths count from. */
export function resolveRobot(
  written: z.output<typeof robotSchema>,
  folder: string,
  source: string,
): RobotChoice {
  if (typeof written === "string") return ROBOTS[written];
  const { urdf, gripper, packages } = written;
  return {
    ...written,
    urdf: resolve(folder, urdf),
    gripper:
      gripper && (ROBOT_NAMES.find((name) => name === gripper.toLowerCase()) ?? resolve(folder, gripper)),
    packages: Object.fromEntries(
      Object.entries(packages).map(([name, path]) => [name, resolve(folder, path)]),
    ),
    source,
  };
}

/** Reads the URDF and meshes of each robot that has them, once for all setups that name the same. */
export async function loadRobots(setups: readonly { robot?: RobotChoice }[]): Promise<void> {
  const loaded = new Map<string, RobotSpec>();
  for (const setup of setups) {
    const { robot } = setup;
    if (!robot || !("urdf" in robot)) continue;
    const key = JSON.stringify({ ...robot, source: undefined });
    setup.robot = loaded.get(key) ?? (await (await import("../urdf/index.ts")).urdfRobot(robot));
    loaded.set(key, setup.robot);
  }
}

/** Tasks that name no robot have the Panda. */
export function robotOf({ robot = PANDA }: { robot?: RobotChoice }): RobotSpec {
  if ("urdf" in robot) throw new Error(`${robot.urdf} has not been read. Get the task from loadTasks`);
  return robot;
}
