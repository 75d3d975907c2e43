// What a command tells the user to do next must be needed, and must work.
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { inFolder } from "../../harness/cli/resumable.ts";
import { run } from "../../harness/index.ts";
import { partsHash } from "../../results/system.ts";
import { newFile, newFolder } from "../support/files.js";

const QUICK = { task: "cube-in-bowl", seeds: 0, maxSteps: 2, workers: 1 };
const OLD_RUN = new URL("../fixtures/run-v1", import.meta.url).pathname;
const STILL = "export default () => ({ act: () => [0, 0, 0, 0, 0, 0, 0] });";

test.each([
  ["", false],
  ["process.env.CHECKPOINT;", true],
])("a run of a module with `%s` asks to be resumed by name only if it must be", async (source, isAsked) => {
  const notes = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => notes.mockRestore());
  const policy = newFile("p.mjs", source + STILL);
  await inFolder({ out: newFolder() }, "", (out, observer) => run({ ...QUICK, policy, out }, observer));
  expect(notes.mock.calls.join().includes("--name")).toBe(isAsked);
});

test("a run of another version is not said to resume with the same settings", async () => {
  const out = newFolder();
  cpSync(OLD_RUN, out, { recursive: true });
  await expect(run({ ...QUICK, policy: "idle", out })).rejects.toThrow(/Only the installation that began it/);
});

test("a module whose imports the earlier run did not hash is not said to have changed", async () => {
  const [folder, source] = [newFolder(), 'export { default } from "./net.mjs";'];
  newFile("net.mjs", STILL, folder);
  const policy = newFile("p.mjs", source, folder);
  const expectHash = partsHash({ policy: createHash("sha256").update(source).digest("hex") });
  await expect(run({ ...QUICK, policy, planner: "oracle", expectHash, out: newFolder() })).rejects.toThrow(
    /named files are unchanged.*leave out --expect-hash/,
  );
});
