// npm run bench [-- NAME [ARGUMENT]] [--json]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { Unprepared } from "./peers/unprepared.js";

const NAMES = [
  ...["speed", "libero", "scale", "stages", "growth", "startup", "python", "gpu"],
  ...["labels", "flicker", "export", "plans", "causal", "blind", "gate", "compare", "kills", "report"],
  ...["table", "links", "shortcuts", "meshes"],
];
const {
  values,
  positionals: [name = NAMES[0], argument],
} = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
if (!NAMES.includes(name)) {
  console.error(`unknown benchmark "${name}". Choose from: ${NAMES.join(", ")}`);
  process.exit(2);
}

const { measure, describe } = await import(`./${name}.js`);
const result = { processor: cpus()[0].model.trim(), node: process.version };
try {
  Object.assign(result, await measure(argument));
} catch (error) {
  if (!(error instanceof Unprepared)) throw error;
  console.error(error.message);
  process.exit(2);
}
console.log(
  values.json
    ? JSON.stringify(result, null, 2)
    : [`${result.processor}, Node ${result.node}`, ...describe(result)].join("\n"),
);
