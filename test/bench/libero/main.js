// npm run libero-proof -- --python PYTHON [PART...] [--work FOLDER] [--torch-python PYTHON] [--json]
// docs/libero-fidelity.md has the method. It exits with 1 if a target is missed.
import { resolve } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import Table from "cli-table3";
import which from "which";
import { STANDARD_SUITES } from "../../../dist/scenes/libero/suites.js";
import { InputError } from "../../../dist/sim/errors.js";
import { Unprepared } from "../peers/unprepared.js";
import { importMissing } from "./imports.js";
import { Ours } from "./ours.js";
import { Reference } from "./reference.js";
import { Work } from "./work.js";

const PARTS = ["shortcuts", "states", "replay", "pictures", "speed", "memory", "closed-loop"];

function readArguments() {
  const { values, positionals } = parseArgs({
    options: {
      python: { type: "string" },
      "torch-python": { type: "string" },
      work: { type: "string", default: "runs/libero-proof" },
      json: { type: "boolean" },
    },
    allowPositionals: true,
  });
  const unknown = positionals.find((part) => !PARTS.includes(part));
  if (unknown) throw new Unprepared(`unknown part "${unknown}". Choose from: ${PARTS.join(", ")}`);
  if (!which.sync(values.python ?? "", { nothrow: true }))
    throw new Unprepared("give --python the Python of the environment that you run LIBERO in");
  return { ...values, parts: positionals.length > 0 ? positionals : PARTS };
}

async function prove({ python, "torch-python": torchPython = python, work: folder, parts }) {
  const [reference, ours, work] = [new Reference(python), new Ours(), new Work(resolve(folder))];
  try {
    const install = await reference.call("install", { suites: STANDARD_SUITES });
    if (!isDeepStrictEqual(install, await work.keep("install", () => install)))
      throw new Unprepared(`${folder} holds the work of another LIBERO. Give --work a new folder`);
    const need = (tasks) => importMissing(python, tasks);
    const context = { reference, ours, work, need, torchPython, allTasks: install.tasks };
    const proof = { versions: install.versions, rows: [], details: {} };
    for (const part of parts) {
      const { measure, rows } = await import(`./${part}.js`);
      proof.details[part] = await measure(context);
      proof.rows.push(...rows(proof.details[part]));
    }
    return proof;
  } finally {
    ours.close();
    await reference.close();
  }
}

function describe({ versions, rows }) {
  const table = new Table({
    head: ["", "Measured", "Target", "Met"],
    colWidths: [18, 58, 26, 5],
    wordWrap: true,
    style: { head: [], border: [] },
  });
  table.push(...rows.map(({ what, measured, target, met }) => [what, measured, target, met ? "yes" : "NO"]));
  return `LIBERO on robosuite ${versions.robosuite} and MuJoCo ${versions.mujoco}\n${table}`;
}

try {
  const options = readArguments();
  const proof = await prove(options);
  console.log(options.json ? JSON.stringify(proof, null, 2) : describe(proof));
  process.exitCode = proof.rows.every(({ met }) => met) ? 0 : 1;
} catch (error) {
  const isUsage =
    error instanceof Unprepared || error instanceof InputError || /^ERR_PARSE_ARGS/.test(error.code);
  console.error(isUsage ? error.message : error);
  process.exitCode = 2;
}
