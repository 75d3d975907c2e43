import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { placeScene } from "../../scenes/placement/place.ts";
import { readTasks } from "../../scenes/task/library.ts";
import { packageFile } from "../../sim/package-file.ts";
import { newFile } from "../support/files.js";

test("the tutorial's task file loads, and has the subgoals that the page shows", () => {
  const page = readFileSync(packageFile("docs/tutorial.md"), "utf8");
  const [, name, text] = /Save this as `(.+?)`:\s+```yaml\s(.+?)```/s.exec(page);
  const shown = [...page.matchAll(/^ {2}\d\. (.+)$/gm)].map(([, sentence]) => sentence);

  const [task] = readTasks(newFile(name, text));

  expect(placeScene(task, 0).goals.map(({ sentence }) => sentence)).toEqual(shown);
});
