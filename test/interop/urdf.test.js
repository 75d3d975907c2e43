// Real arms, from the URDF files and meshes that robosuite ships.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { newFile } from "../support/files.js";
import { needLibero } from "../support/outside.js";
import { solves } from "../support/solves.js";

const FIND = "import importlib.util as u; print(u.find_spec('robosuite').submodule_search_locations[0])";

test.for([
  ["Sawyer", "sawyer_description/urdf/sawyer_arm.urdf", {}],
  ["Baxter", "baxter_description/urdf/baxter_arm.urdf", { base: "left_arm_mount", flange: "left_hand" }],
])("a %s's arm with Franka's hand solves a task", async ([, urdf, keys], context) => {
  const robosuite = execFileSync(needLibero(context), ["-c", FIND], { encoding: "utf8" }).trim();
  const [arm, gripper] = [urdf, "panda_description/urdf/hand.urdf"].map((path) =>
    join(robosuite, "models/assets/bullet_data", path),
  );
  const setup = newFile("lab.json", JSON.stringify({ robot: { urdf: arm, gripper, ...keys } }));
  const [task] = await loadTasks(undefined, ["cube-in-bowl"], setup);
  expect(task.robot.links).toHaveLength(7);
  expect(task.robot.gripper.maxOpening).toBeCloseTo(0.08, 2);
  expect(task.robot.links[1].visuals[0].shape.type).toBe("stored");
  expect(await solves(placeScene(task, 0))).toBe(true);
});
