import { PANDA } from "./panda.ts";
import { WIDOWX } from "./widowx.ts";

export const ROBOTS = { panda: PANDA, widowx: WIDOWX };
export type RobotName = keyof typeof ROBOTS;
export const ROBOT_NAMES = Object.keys(ROBOTS) as RobotName[];
