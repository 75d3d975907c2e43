import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import onnxProto from "onnx-proto";
import { expect, test } from "vitest";
import { compare, promote, replay, run, trend } from "../../harness/index.ts";
import { readFinding } from "../../results/store/findings.ts";
import { readRun } from "../../results/store/run-folder.ts";
import { randomStream } from "../../scenes/random.ts";
import { packageFile } from "../../sim/package-file.ts";
import { expectRefusal, linesOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFile, newFolder } from "../support/files.js";
import { madeUpRun, saveRun, taskIds } from "../support/made-up-runs.js";
import { needPython } from "../support/outside.js";

const saved = (policy, outcome, ids = taskIds(5), seeds = 30) =>
  saveRun(madeUpRun(ids, seeds, outcome, { policy }), newFolder());
const perfect = saved("old", () => true);

test.each([
  [0, "Pass", () => true],
  [1, "Regression", (task, seed) => task > 0 || seed > 20],
  [3, "Undecided", (task, seed) => task > 0 || seed > 3],
])("compare exits %i with the verdict %s, and names what differs", async (code, word, outcome) => {
  const found = await tableloop("compare", [perfect, saved("new", outcome)]);
  expect(found.stdout).toMatch(new RegExp(`policy was old, now new[^]*^${word}\\. `, "m"));
  expect(/about \d+ further seeds/.test(found.stdout)).toBe(code === 3);
  expect(found.code).toBe(code);
});

test("the cause beside a won episode is told apart from that of a lost one", async () => {
  const runs = ["stalled", "out-of-time"].map((cause, failing) => {
    const made = madeUpRun(taskIds(1), 2, (_, seed) => seed !== failing);
    made.results[failing].cause = cause;
    return saveRun(made, newFolder());
  });
  const { stdout } = await tableloop("compare", runs);
  expect(stdout).toMatch(/^lost +1: task-0, seed 1 \(out-of-time\)$/m);
  expect(stdout).toMatch(/^won +1: task-0, seed 0 \(was stalled\)$/m);
});

test("a task that has changed is not paired", async () => {
  const changed = madeUpRun(taskIds(5), 30, (task) => task !== 2, { policy: "old" });
  changed.manifest.tasks[2].hash = "other";
  const folder = saveRun(changed, newFolder());
  expectRefusal(await tableloop("compare", [perfect, folder]), /have changed .* "task-2"/);
  expect(await compare(perfect, folder, { skipChanged: true })).toMatchObject({
    verdict: "pass",
    changedTasks: ["task-2"],
    success: { pairs: 120 },
  });
});

const READ_OUTPUTS = `
import json, sys, xml.etree.ElementTree as xml
from markdown_it import MarkdownIt
tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(open(sys.argv[1]).read())
cells = [[(c.type, c.content) for c in t.children] for before, t in zip(tokens, tokens[1:]) if before.type == "td_open"]
kinds = sorted({c.type for t in tokens for c in t.children or []})
cases = [[case.get("name"), [child.tag for child in case]] for case in xml.parse(sys.argv[2]).iter("testcase")]
print(json.dumps({"cells": cells, "kinds": kinds, "cases": cases}))`;

test.for(["</script><b>|=1+1", "[a](b) `c` *d* \\| &amp; ]]> ~~e~~"])(
  "a task named %s stays text in Markdown and XML",
  async (id, context) => {
    const python = needPython(context, "markdown_it");
    const [markdown, junit] = ["out.md", "out.xml"].map((name) => join(newFolder(), "new", name));
    const runs = [() => true, (task) => task > 0].map((outcome, i) =>
      saved(`${id} ${i}`, outcome, [id, "plain"]),
    );
    await compare(...runs, { markdown, junit });
    const { cells, kinds, cases } = JSON.parse(execFileSync(python, ["-c", READ_OUTPUTS, markdown, junit]));
    expect(cells).toContainEqual([["text", id]]);
    expect(kinds).toEqual(["strong_close", "strong_open", "text"]);
    expect(cases).toEqual([
      ["verdict", ["failure"]],
      [id, ["failure"]],
      ["plain", ["system-out"]],
    ]);
  },
);

/** The shipped model, with noise in its dense layers that is as large as the weights are. */
function damagedModel() {
  const { ModelProto } = onnxProto.onnx;
  const model = ModelProto.decode(readFileSync(packageFile("policies/learned.onnx")));
  const random = randomStream("damage", 0, "test");
  for (const tensor of model.graph.initializer.filter(({ name }) => name.endsWith(".weight"))) {
    const weights = new Float32Array(Uint8Array.from(tensor.rawData).buffer);
    tensor.rawData = new Uint8Array(weights.map((weight) => weight * (4 * random() - 1)).buffer);
  }
  return newFile("damaged.onnx", ModelProto.encode(model).finish());
}

test("a damaged copy of the shipped model stops early with exit 1, and the nights show it", async () => {
  const nights = newFolder();
  const [monday, tuesday] = ["monday", "tuesday"].map((name) => join(nights, name));
  await run({ task: "cube-in-bowl", seeds: "100..115", maxSteps: 110, out: monday });
  expectRefusal(await tableloop("run --baseline", [nights]), /none is its baseline/);
  expect((await tableloopWith({}, "promote", [monday])).code).toBe(0);

  const night = () =>
    tableloop("run --json --baseline", [nights, "--policy", damagedModel(), "--out", tuesday]);
  const { code, json } = await night();
  expect([code, json.comparison.verdict, json.comparison.rule]).toEqual([1, "regression", "sequential"]);
  expect(json.comparison.differences.join()).toMatch(/policy file was \w+, now \w+/);
  expect(json.episodes).toBeLessThan(16);
  expect(linesOf(tuesday).map(({ steps }) => steps)).toEqual(Array(json.episodes).fill(110));
  expect((await night()).json).toEqual(json);
  expect(await compare(nights, tuesday)).toEqual(json.comparison);
  await expect(promote(tuesday)).rejects.toThrow(/a baseline needs all/);
  await expect(run({ baseline: tuesday, out: newFolder() })).rejects.toThrow(/of its 16 episodes. Resume it/);

  expect((await trend(nights)).nights).toMatchObject([
    { name: "monday", baseline: "current", gate: null },
    {
      name: "tuesday",
      baseline: null,
      planned: 16,
      episodes: json.episodes,
      gate: { verdict: "regression" },
    },
  ]);
});

test("a later promotion replaces the baseline, and a night that cannot be read is named", async () => {
  const nights = newFolder();
  const [a, b, c] = [1, 2, 3].map((n) =>
    saveRun(
      madeUpRun(taskIds(4), 1, (task) => task < n),
      join(nights, `night-${n}`),
    ),
  );
  await promote(a);
  await compare(nights, b, { save: true });
  expect(await promote(b)).toEqual({ nights, baseline: b, replaced: a });
  writeFileSync(join(c, "manifest.json"), "{");
  const { json } = await tableloop("trend --json", [nights]);
  expect(
    json.nights.map(({ successRate, baseline, gate }) => [successRate, baseline, gate?.success.won]),
  ).toEqual([
    [0.25, "former", undefined],
    [0.5, "current", 1],
  ]);
  expect((await tableloopWith({}, "trend", [nights])).stdout).toMatch(
    /vs baseline[\s\S]*^night-2 .* \+25\.0 /m,
  );
  expect(json.unreadable).toEqual([{ name: "night-3", message: expect.stringMatching(/is damaged/) }]);
});

test("a link to the latest night is no night of its own, and the baseline does not move with it", async () => {
  const nights = newFolder();
  const latest = join(nights, "latest");
  for (const [name, outcome] of Object.entries({ good: () => true, bad: () => false }))
    saveRun(madeUpRun(taskIds(4), 5, outcome), join(nights, name));
  symlinkSync("good", latest);
  await promote(latest);
  rmSync(latest);
  symlinkSync("bad", latest);
  expect((await compare(nights, latest)).verdict).toBe("regression");
  expect((await trend(nights)).nights).toMatchObject([
    { name: "bad" },
    { name: "good", baseline: "current" },
  ]);
});

test("a baseline whose folder has been filled with another run is refused", async () => {
  const nights = newFolder();
  const run = madeUpRun(taskIds(4), 5, () => true);
  const folder = saveRun(run, join(nights, "tonight"));
  await promote(folder);
  saveRun({ ...run, manifest: { ...run.manifest, createdAt: "2030-01-01T00:00:00.000Z" } }, folder);
  await expect(compare(nights, folder)).rejects.toThrow(/now holds another run/);
});

test("a folder of nights of format version 1 opens, with its comparison, blame and frames", async () => {
  const folder = packageFile("test/fixtures/nights-v1");
  const { nights } = await trend(folder);
  expect(nights).toMatchObject([{ baseline: "current" }, { gate: { verdict: "undecided" } }]);
  const { results } = readRun(join(folder, "second"));
  expect(readFinding(join(folder, "second", "blame"), "blame", results).bottleneck).toBe(null);
  expect((await replay(folder, { out: newFolder() })).framed).toBe(1);
});

test("a night whose saved comparison is damaged keeps its rate, and the file is named", async () => {
  const nights = newFolder();
  const night = saveRun(
    madeUpRun(taskIds(2), 1, () => true),
    join(nights, "monday"),
  );
  writeFileSync(join(night, "comparison.json"), "{");
  expect(await trend(nights)).toMatchObject({
    nights: [{ name: "monday", successRate: 1, gate: null }],
    unreadable: [{ name: "monday", message: expect.stringMatching(/comparison\.json is damaged/) }],
  });
});
