// Run by `npm run build`. Python needs these names without starting Node, as when it registers the tasks on import.
import { writeFileSync } from "node:fs";
import { EVENT_TYPES } from "../../results/events.ts";
import { builtInTasks } from "../../scenes/task/built-in.ts";
import { packageFile } from "../../sim/package-file.ts";

const names = { tasks: builtInTasks().map(({ id }) => id), causes: EVENT_TYPES };
writeFileSync(packageFile("dist/harness/bridge/names.json"), JSON.stringify(names));
