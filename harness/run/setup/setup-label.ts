// Names the bench that a task runs on, so that no output gives a rate without it.
import { sceneToStore } from "../../../results/store/format/projection.ts";
import { storedScene } from "../../../results/store/format/scene.ts";
import type { Scene } from "../../../scenes/scene.ts";
import type { Task } from "../../../scenes/task/task.ts";
import { ROBOTS } from "../../../sim/robot/built-in.ts";
import { PANDA } from "../../../sim/robot/panda.ts";
import { sha256 } from "../../../sim/sha256.ts";

const SHORT_HASH = 8;

/** As in "widowx", or "ur5e, own table, own cameras main and side (3fa2c1d0)". Nothing for the standard bench. */
export function setupLabel(task: Task, scene: Scene): string | undefined {
  if (task.imported) return undefined;
  const { robot } = scene.world;
  const names = Object.keys(task.cameras ?? {}).sort();
  const own = [
    ...(task.table ? ["own table"] : []),
    ...(names.length > 0
      ? [`own camera${names.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(names)}`]
      : []),
  ];
  if (own.length === 0 && Object.values(ROBOTS).includes(robot))
    return robot === PANDA ? undefined : robot.name;
  const { world } = storedScene.parse(sceneToStore(scene));
  const hash = sha256(JSON.stringify([world.robot, world.table, world.cameras]));
  return `${[robot.name, ...own].join(", ")} (${hash.slice(0, SHORT_HASH)})`;
}
