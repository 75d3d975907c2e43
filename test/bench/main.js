// npm run bench [-- NAME [ARGUMENT]] [--json]
import { cpus } from "node:os";
import { parseArgs } from "node:util";

const NAMES = ["speed", "memory", "labels", "flicker", "export"];
const {
  values,
  positionals: [name = NAMES[0], argument],
} = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
if (!NAMES.includes(name)) {
  console.error(`unknown benchmark "${name}". Choose from: ${NAMES.join(", ")}`);
  process.exit(2);
}

const { measure, describe } = await import(`./${name}.js`);
const result = { processor: cpus()[0].model.trim(), node: process.version, ...(await measure(argument)) };
console.log(
  values.json
    ? JSON.stringify(result, null, 2)
    : [`${result.processor}, Node ${result.node}`, ...describe(result)].join("\n"),
);
