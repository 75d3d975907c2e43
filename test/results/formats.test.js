import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { merge, replay, run } from "../../harness/index.ts";
import { hashTask } from "../../harness/run/setup/manifest.ts";
import { digestOf } from "../../results/record.ts";
import { packRecord, readRecord, recordPath } from "../../results/store/records.ts";
import { readManifest, readRun } from "../../results/store/run-folder.ts";
import { packageFile } from "../../sim/package-file.ts";
import { sha256 } from "../../sim/sha256.ts";
import { newFile, newFolder } from "../support/files.js";
import { builtIn } from "../support/scenes.js";

const fixture = (version) => packageFile(`test/fixtures/run-v${version}`);

/** With one more field in every object, at any depth. The keys of `parts` and `cameras` are names, not fields. */
function grown(value, key) {
  if (Array.isArray(value)) return value.map((item) => grown(item));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([name, item]) => [name, grown(item, name)]);
  return Object.fromEntries(["parts", "cameras"].includes(key) ? fields : [["added", 1], ...fields]);
}

test.each([1, 2])("a run of format version %i opens, and its records give their digests", (version) => {
  const { folder, results } = readRun(fixture(version));
  expect(results.map((result) => digestOf(readRecord(folder, result)))).toEqual(
    results.map(({ digest }) => digest),
  );
  expect(results.length).toBeGreaterThan(0);
});

test.each([1, 2])(
  "new fields in a scene or a step change no digest and no file of version %i",
  async (version) => {
    const { folder, results } = readRun(fixture(version));
    const record = readRecord(folder, results[0]);
    expect(digestOf(grown(record))).toBe(results[0].digest);
    expect(await packRecord(grown(record))).toEqual(await packRecord(record));
  },
);

test("a long record reads back whole, also once another program has indented it", async () => {
  const folder = newFolder();
  cpSync(fixture(1), folder, { recursive: true });
  const [result] = readRun(folder).results;
  const short = readRecord(folder, result);
  const steps = Array.from({ length: 1001 }, (_, i) => short.steps[i % short.steps.length]);
  const record = { ...short, steps, fault: 'text such as ,{"robot":{ or ],"success":' };
  const { bytes, digest } = await packRecord(record);
  const stored = JSON.parse(gunzipSync(bytes));
  expect(digest).toBe(sha256(JSON.stringify([stored.steps, stored.success, stored.orderBroken])));
  for (const file of [bytes, gzipSync(JSON.stringify(stored, null, 1))]) {
    writeFileSync(recordPath(folder, result), file);
    expect(readRecord(folder, result)).toEqual(record);
  }
});

test("a task has the hash that version 1 stored, whatever fields its objects gain", () => {
  const [{ id, hash }] = readManifest(fixture(1)).tasks;
  const task = builtIn(id);
  expect(hashTask({ ...task, objects: grown(task.objects) })).toBe(hash);
});

test("a later format is refused with the remedy", () => {
  const folder = newFolder();
  cpSync(fixture(2), folder, { recursive: true });
  newFile("manifest.json", JSON.stringify({ ...readManifest(folder), formatVersion: 3 }), folder);
  expect(() => readRun(folder)).toThrow(/format version 3, and this tableloop reads up to 2. Upgrade/);
});

test("a run stores a mesh once, a merge takes it along, and a resume mends it", async () => {
  const options = {
    task: packageFile("test/fixtures/wedge.yaml"),
    policy: "idle",
    seeds: "0..1",
    maxSteps: 2,
    workers: 1,
  };
  const { out, digest } = await run({ ...options, out: newFolder() });
  const [asset, ...others] = readdirSync(join(out, "assets"));
  expect(others).toEqual([]);
  const corners = gunzipSync(readFileSync(join(out, "assets", asset))).toString();
  const key = { task: "wedge", seed: 1 };
  expect(gunzipSync(readFileSync(recordPath(out, key))).toString()).not.toContain(corners);
  expect(JSON.stringify(readRecord((await merge([out], { out: newFolder() })).out, key))).toContain(corners);

  writeFileSync(join(out, "assets", asset), "junk");
  await expect(replay(out)).rejects.toThrow(/missing or damaged.* Resume the run/);
  expect((await run({ ...options, out })).digest).toBe(digest);
  expect(JSON.stringify(readRecord(out, key))).toContain(corners);
});
