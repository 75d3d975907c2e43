// Run by `npm run build`.
import { readdirSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { packageFile } from "../../sim/package-file.ts";
import { BUILT_IN_FILE, type StoredTask } from "./built-in.ts";
import { readTasks } from "./library.ts";

const tasks = readdirSync(packageFile("scenes/tasks"))
  .filter((name) => name.endsWith(".yaml"))
  .sort()
  .flatMap((name) => readTasks(packageFile(`scenes/tasks/${name}`)))
  .map(({ kinds: _, ...task }): StoredTask => ({ ...task, source: relative(packageFile(""), task.source) }));

writeFileSync(BUILT_IN_FILE, JSON.stringify(tasks));
