// A task's robot: a built-in one by its name.
import type { z } from "zod";
import { ROBOT_NAMES, ROBOTS } from "../../sim/robot/built-in.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import { oneOf } from "./yaml-file.ts";

export const robotSchema = oneOf("robot", ROBOT_NAMES);

export type RobotChoice = RobotSpec;

export const resolveRobot = (written: z.output<typeof robotSchema>): RobotChoice => ROBOTS[written];

/** Tasks that name no robot have the Panda. */
export const robotOf = ({ robot = PANDA }: { robot?: RobotChoice }): RobotSpec => robot;
