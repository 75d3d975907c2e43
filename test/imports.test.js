import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../sim/package-file.ts";

/** A folder imports only from those before it. */
const LAYERS = ["sim", "scenes", "policies", "results", "harness"];

const imports = LAYERS.flatMap((layer) =>
  readdirSync(packageFile(layer), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${layer}/${name.replaceAll("\\", "/")}`)
    .flatMap((file) =>
      [...readFileSync(packageFile(file), "utf8").matchAll(/(?:from |import ?\(?)"([^"/][^"]*)"/g)].map(
        ([, target]) => ({
          file,
          target: target.startsWith(".") ? posix.join(posix.dirname(file), target) : target,
          local: target.startsWith("."),
        }),
      ),
    ),
);
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
const importers = (pattern) => [
  ...new Set(imports.filter(({ target }) => pattern.test(target)).map(({ file }) => file)),
];

test("imports run one way, from harness down to sim", () => {
  const local = imports.filter((entry) => entry.local);
  expect(local.length).toBeGreaterThan(100);
  expect(local.some(({ file }) => file.endsWith(".tsx"))).toBe(true);
  expect(local.filter(({ file, target }) => layerOf(target) < 0 || layerOf(target) > layerOf(file))).toEqual(
    [],
  );
});

test("of the policies, only oracles, training and the code that runs an agent can reach the true state", () => {
  const outside = importers(
    /^(scenes\/(simulation|running-episode|environment)|sim\/(open-)?world)\.ts$/,
  ).filter((file) => /^policies\/(?!oracle\/|train\/)/.test(file));
  expect(outside.sort()).toEqual(["policies/rollout.ts", "policies/system/load.ts"]);
});

/** Each engine's folder in sim/, and its package. */
test.each([["rapier", "@dimforge/"]])("sim/%s is reached only through openWorld", (engine, name) => {
  const isOutside = (file) => !file.startsWith(`sim/${engine}/`);
  expect(importers(new RegExp(`^sim/${engine}/`)).filter(isOutside)).toEqual(["sim/open-world.ts"]);
  expect(importers(new RegExp(`^${name}`)).map(posix.dirname)).toEqual([`sim/${engine}`]);
});

test("MuJoCo's engine is reached only through openWorld and the imported scenes' own folder", () => {
  expect(importers(/^sim\/mujoco\/engine\.ts$/).filter((file) => !file.startsWith("scenes/libero/"))).toEqual(
    ["sim/open-world.ts"],
  );
});

test("MuJoCo loads only when it is asked for", () => {
  const loading = importers(/^@mujoco\//).filter((file) =>
    /^import (?!type )[^;]*"@mujoco\//m.test(readFileSync(packageFile(file), "utf8")),
  );
  expect(importers(/^@mujoco\//)).toContain("sim/mujoco/mujoco.ts");
  expect(loading).toEqual([]);
});

test("within sim/, nothing depends on which engine is opened", () => {
  expect(importers(/^sim\/open-world\.ts$/).filter((file) => file.startsWith("sim/"))).toEqual([]);
});

/** The files that are loaded with `entry`: those of its imports that are neither types nor `import()`. */
function loadedWith(entry) {
  const loaded = new Set([entry]);
  for (const file of loaded)
    for (const [, target] of readFileSync(packageFile(file), "utf8").matchAll(
      /^(?:import|export) (?!type )(?:[^;"]* from )?"(\.[^"]+)";/gm,
    ))
      loaded.add(posix.join(posix.dirname(file), target));
  return [...loaded];
}

test.each(["harness/index.ts", "harness/cli/main.ts"])(
  "%s loads no engine, so that a run can first say how long its job is",
  (entry) => {
    expect(loadedWith("harness/workers/episode.ts")).toContain("sim/open-world.ts");
    expect(loadedWith(entry)).not.toContain("sim/open-world.ts");
  },
);

test.each([
  "onnxruntime-node",
  "playwright-core",
  "sharp",
  "openai",
  "ws$",
  "zeromq",
  "msgpackr",
  "bullmq",
  "ioredis",
])("%s is imported in one place", (name) => {
  expect(importers(new RegExp(`^${name}`))).toHaveLength(1);
});

test("results are functions of records: nothing there starts a simulation", () => {
  const starters = importers(/^(scenes\/(simulation|running-episode|environment)|sim\/open-world)\.ts$/);
  expect(starters).toContain("harness/workers/episode.ts");
  expect(starters.filter((file) => file.startsWith("results/"))).toEqual([]);
});

test("every name that a benchmark imports from the build is exported by its source", () => {
  const named = readdirSync(packageFile("test/bench"), { recursive: true })
    .filter((name) => name.endsWith(".js"))
    .flatMap((name) => [
      ...readFileSync(packageFile(`test/bench/${name}`), "utf8").matchAll(
        /\{([\w\s,]+)\} (?:from |= await import\()"[./]+dist\/([^"]+)\.js"/g,
      ),
    ])
    .flatMap(([, names, file]) => names.match(/(?<! as )\b(?!as\b)\w+/g).map((name) => ({ name, file })));
  const isExported = ({ name, file }) =>
    new RegExp(`^export (?:(?:async )?(?:const|function\\*?|class) |\\{[^}]*)\\b${name}\\b`, "m").test(
      readFileSync(packageFile(`${file}.ts`), "utf8"),
    );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((each) => !isExported(each))).toEqual([]);
});
