import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { compare, merge, replay, run } from "../../harness/index.ts";
import { planFor, sceneOf } from "../../results/store/plan.ts";
import { recordPath } from "../../results/store/records.ts";
import { expectRefusal, linesOf, tableloop, tableloopWith } from "../support/cli.js";
import { newFolder } from "../support/files.js";

const OPTIONS = {
  task: ["cube-in-bowl", "can-in-bin"],
  seeds: "0..2",
  perturb: "delay",
  policy: "random",
  maxSteps: 5,
  workers: 1,
};
const start = (more) => run({ ...OPTIONS, out: newFolder(), ...more });
let whole;
const shards = [];
beforeAll(async () => {
  whole = await start();
  for (const shard of ["1/3", "2/3", "3/3"]) shards.push((await start({ shard })).out);
});

function copyOf(folder) {
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

test("shards share out every scene once, and evenly", () => {
  const size = fc.integer({ min: 1, max: 12 });
  fc.assert(
    fc.property(size, size, size, (tasks, seeds, count) => {
      const scenes = (shard) =>
        planFor([..."abcdefghijkl".slice(0, tasks)], [...Array(seeds).keys()], ["none"], shard).scenes.map(
          sceneOf,
        );
      const parts = Array.from({ length: count }, (_, i) => scenes(`${i + 1}/${count}`));
      expect(parts.flat().sort()).toEqual(scenes().sort());
      for (const { length } of parts) expect(Math.abs(length - (tasks * seeds) / count)).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

test("merged shards give the summary of one machine, and are a run like any other", async () => {
  const { code, json } = await tableloopWith({}, "merge --json", shards.toReversed(), "--out", [newFolder()]);
  expect([code, json]).toEqual([0, { ...whole, out: json.out, picture: join(json.out, "overview.png") }]);
  expect(linesOf(json.out).length).toBe(12);
  expect(await replay(json.out)).toMatchObject({ episodes: 12, divergence: null });
  expect((await start({ out: json.out })).digest).toBe(whole.digest);
});

test("a missing shard is named", async () => {
  expectRefusal(await tableloop("merge", [shards[0], shards[2]]), /these shards are missing: 2\/3\./);
});

test("shards that overlap, are of another run, are unfinished or are damaged are refused", async () => {
  const refused = (third, ...more) =>
    expect(merge([...shards.slice(0, 2), third, ...more], { out: newFolder() })).rejects;
  await refused(shards[2], copyOf(shards[0])).toThrow(/shard 1\/3.* overlap: both have/);
  await refused((await start({ shard: "3/3", policy: "idle" })).out).toThrow(/policy was random, now idle/);

  const cut = copyOf(shards[2]);
  writeFileSync(join(cut, "episodes.jsonl"), readFileSync(join(cut, "episodes.jsonl"), "utf8").slice(0, -9));
  await refused(cut).toThrow(/has 3 of its 4 episodes\. Resume/);

  const damaged = copyOf(shards[2]);
  writeFileSync(recordPath(damaged, linesOf(damaged)[0]), "junk");
  await refused(damaged).toThrow(/the record is missing or damaged/);
});

test.each(["0/3", "4/3", "1-3"])("--shard %s is refused", async (shard) => {
  await expect(start({ shard })).rejects.toThrow(/--shard/);
});

test("a verdict on one shard says that it is not of the whole run", async () => {
  expect((await compare(whole.out, shards[0])).reason).toContain("only shard 1/3");
});
