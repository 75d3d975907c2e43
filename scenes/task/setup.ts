// A lab's bench: its robot, table and cameras. A task has it under `setup`, and a file of its own serves any task.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../sim/errors.ts";
import { ROBOT_NAMES } from "../../sim/robot/built-in.ts";
import type { BodySpec, WorldSpec } from "../../sim/spec.ts";
import { standardWorld } from "../../sim/standard-world.ts";
import {
  camerasSchema,
  frontHeadingOf,
  mountCameras,
  resolveCamera,
  type TaskCamera,
  whyBlind,
} from "./cameras.ts";
import type { Origin } from "./resolve-kinds.ts";
import { loadRobots, type RobotChoice, resolveRobot, robotOf, robotSchema } from "./robot.ts";
import { resolveTable, type TaskTable, tableSchema, withTexture } from "./table.ts";
import type { Task } from "./task.ts";
import { type Path, strictObject, YamlFile } from "./yaml-file.ts";

export const setupSchema = strictObject({
  robot: robotSchema.describe("The robot. The default is panda").optional(),
  table: tableSchema.optional(),
  cameras: camerasSchema.describe("Cameras by name. main and wrist replace the standard ones").optional(),
});

/** What is left out is standard. */
export interface Setup {
  /** Read it with `robotOf`. */
  robot?: RobotChoice;
  table?: TaskTable;
  cameras?: Record<string, TaskCamera>;
}

/** `within` is where the setup stands in what `locate` knows. */
export function resolveSetup(
  { robot, table, cameras }: z.output<typeof setupSchema>,
  { folder, locate }: Pick<Origin, "folder" | "locate">,
  within: Path,
): Setup {
  const sourceOf = (...keys: string[]): string =>
    `${locate([...within, ...keys])}: ${[...within, ...keys].join(".")}`;
  const image = table?.texture
    ? { path: resolve(folder, table.texture), source: sourceOf("table", "texture") }
    : undefined;
  const ownCameras = Object.entries(cameras ?? {}).map(([name, camera]) => [
    name,
    resolveCamera(name, camera, sourceOf("cameras", name)),
  ]);
  return {
    ...(robot && { robot: resolveRobot(robot, folder, sourceOf("robot")) }),
    ...(table && { table: resolveTable(table, image) }),
    ...(cameras && { cameras: Object.fromEntries(ownCameras) }),
  };
}

/** Its keys may stand under `setup`, as they do when copied from a task. */
export function readSetup(path: string): Setup {
  if (ROBOT_NAMES.some((name) => name === path.toLowerCase()) && !existsSync(path))
    throw new InputError(
      `${path}: no such file. A setup is a YAML file: write "robot: ${path}" in one, and name that`,
    );
  const file = new YamlFile(path);
  const isWrapped = z.object({ setup: z.unknown().nonoptional() }).safeParse(file.data).success;
  const written = isWrapped
    ? file.parse(strictObject({ setup: setupSchema }), file.data).setup
    : file.parse(setupSchema, file.data);
  return resolveSetup(
    written,
    { folder: dirname(path), locate: (keys) => file.locate(keys) },
    isWrapped ? ["setup"] : [],
  );
}

/** The given robot, table and cameras replace the task's own. Its other cameras stay. */
export function withSetup(task: Task, given: Setup): Task {
  if (task.imported)
    throw new InputError(
      `${task.id} is an imported scene, with a robot, table and cameras of its own. Leave out the setup`,
    );
  return { ...task, ...given, ...(given.cameras && { cameras: { ...task.cameras, ...given.cameras } }) };
}

/** Reads the files that these setups name, each once, and checks each camera against its robot and table. */
export async function loadSetups(setups: readonly Setup[]): Promise<void> {
  for (const table of new Set(setups.flatMap((setup) => (setup.table?.image ? [setup.table] : [])))) {
    const loaded = await withTexture(table);
    for (const setup of setups) if (setup.table === table) setup.table = loaded;
  }
  await loadRobots(setups);
  for (const setup of setups.filter(({ cameras }) => cameras)) {
    const { cameras, table } = worldOf(setup, []);
    for (const [name, { source }] of Object.entries(setup.cameras ?? {})) {
      const why = whyBlind(cameras[name], table);
      if (why) throw new InputError(`${source}: ${why}`);
    }
  }
}

export function worldOf(setup: Setup, bodies: BodySpec[]): WorldSpec {
  const robot = robotOf(setup);
  const cameras = mountCameras(setup.cameras ?? {}, robot);
  const world = standardWorld(bodies, cameras, robot);
  return {
    ...world,
    table: { ...world.table, ...setup.table },
    ...(cameras.main && { frontHeading: frontHeadingOf(cameras.main) }),
  };
}
