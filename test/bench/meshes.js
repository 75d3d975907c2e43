// npm run bench -- meshes [PATTERN]: whether public meshes load, rest, and are carried or filled, with no tuning.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkEpisode } from "../../dist/harness/diagnose/check-episode.js";
import { loadTasks } from "../../dist/scenes/task/library.js";
import { InputError } from "../../dist/sim/errors.js";
import { fitOf } from "./meshes/fit.js";
import { publicMeshes } from "./meshes/public.js";
import { timeScans } from "./meshes/scans.js";
import { inTemporaryFolder } from "./support/timed-run.js";

const SEEDS = [0, 1, 2];
/** Kilograms, for every mesh. */
const MASS = 0.15;

const taskFor = ({ use, mesh, scale, up }) => ({
  id: "mesh",
  instruction: "Put it away.",
  kinds: { own: { mesh, scale, up, mass: MASS } },
  objects: { it: { kind: "own" }, other: { kind: use === "carry" ? "tray" : "cube" } },
  goals: [use === "carry" ? { put: "it", on: "other" } : { put: "other", [use]: "it" }],
});

async function tryMesh(entry, folder) {
  const { name, use } = entry;
  const file = join(folder, "task.json");
  writeFileSync(file, JSON.stringify(taskFor(entry)));
  const start = process.cpuUsage();
  let task;
  try {
    [task] = await loadTasks(undefined, [file]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, use, failures: [error.message] };
  }
  const { user, system } = process.cpuUsage(start);
  const { shapes } = task.kinds.get("own");
  const failures = [];
  for (const seed of SEEDS) {
    const failure = await checkEpisode(task, seed);
    if (failure) failures.push(`seed ${seed}: ${failure.cause}`);
  }
  const fit = await fitOf(entry, shapes);
  return {
    name,
    use,
    cpuSeconds: (user + system) / 1e6,
    pieces: shapes.body.solids.length,
    ...fit,
    failures,
  };
}

export const measure = (pattern = "") =>
  inTemporaryFolder(async (folder) => {
    // An empty cache, so that each load is the first.
    process.env.TABLELOOP_CACHE = folder;
    const meshes = [];
    for (const entry of publicMeshes().filter(({ name }) => name.match(pattern))) {
      meshes.push(await tryMesh(entry, folder));
      console.error(rowOf(meshes.at(-1)));
    }
    return { meshes, scans: "scans".match(pattern) ? await timeScans(folder) : [] };
  });

const rowOf = ({ name, use, cpuSeconds, pieces, over, under, failures }) =>
  name.padEnd(30) +
  [use, cpuSeconds?.toFixed(1), pieces, (1e3 * over).toFixed(1), (1e3 * under).toFixed(1)]
    .map((cell) => String(cell ?? "").padStart(9))
    .join("") +
  `  ${failures.join("; ")}`;

export const describe = ({ meshes, scans }) => [
  "".padEnd(30) +
    ["use", "CPU s", "pieces", "mm over", "mm under"].map((title) => title.padStart(9)).join(""),
  ...meshes.map(rowOf),
  `${meshes.filter(({ failures }) => failures.length === 0).length} of ${meshes.length} pass every check on seeds ${SEEDS.join(", ")}`,
  ...scans.map(
    ({ name, cpuSeconds, outcome }) => `${name}: ${outcome} in ${cpuSeconds.toFixed(1)} s of CPU time`,
  ),
];
