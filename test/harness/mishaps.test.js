// What can befall a run on one machine.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { commandLine } from "../../harness/command-line.ts";
import { lockFolder } from "../../results/store/lock.ts";
import { recordPath } from "../../results/store/records.ts";
import { digestOfRun } from "../../results/summary.ts";
import { randomStream } from "../../scenes/random.ts";
import { endOf, expectRefusal, launch, launchWarm, linesOf, summaryOf, tableloop } from "../support/cli.js";
import { newFolder } from "../support/files.js";
import { runCommand, runWithKills } from "../support/kills.js";
import { moodyPolicy, WAIT } from "../support/moods.js";
import { needChromium } from "../support/outside.js";

const { policy, mood, begun } = moodyPolicy();
const FLAGS = [
  ..."--name moody --task cube-in-bowl --max-steps 8 --seeds 0..3 --workers 1 --policy".split(" "),
  policy,
];
const command = (out, ...more) => ["run --json", FLAGS, "--out", [out], ...more];
const attempt = (out, env, ...more) => launchWarm(command(out, ...more), env).ended;
let calm;
beforeAll(async () => {
  calm = await summaryOf(FLAGS);
});

async function expectResumed(out, note) {
  const { code, json, stderr } = await attempt(out);
  expect(stderr).toMatch(note);
  expect([code, json.digest, linesOf(out).length]).toEqual([0, calm.digest, 4]);
}

test("kills at random moments lose no episode and count none twice", async () => {
  const flags = "--task cube-in-bowl --policy random --max-steps 40 --seeds 0..39".split(" ");
  const out = newFolder();
  const found = await runWithKills(runCommand(flags, out), out, 5, randomStream("kills", 0, "test"));
  expect(found).toMatchObject({ code: 0, hits: 5, lost: 0, results: { length: 40 } });
  expect(found.beforeLast).toBeGreaterThan(0);
  expect(digestOfRun(found.results)).toBe((await summaryOf(flags)).digest);
});

test("while a run is going its lines grow and a second is refused, and Ctrl-C says how to resume", async () => {
  const out = join(newFolder(), "it's here");
  const stuck = mood("loop", 3);
  const child = launch(command(out), stuck);
  const ended = endOf(child);
  await vi.waitFor(() => expect([begun(stuck), linesOf(out).length]).toEqual([true, 2]), WAIT);
  expectRefusal(await attempt(out), new RegExp(`in use by another run, in process ${child.pid}`));
  child.kill("SIGINT");
  const { code, stderr } = await ended;
  expect(stderr).toContain(
    `To resume:\n  ${commandLine(["run", "--json", ...FLAGS])} --out '${out.replace("'", "'\\''")}'`,
  );
  expect(code).toBe(130);
  await expectResumed(out, /2 of 4 episodes are done/);
});

test.runIf(process.platform === "linux")(
  "the lock of a killed process is taken over, though its parent has not collected it",
  async () => {
    const parent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
    onTestFinished(() => parent.kill());
    const [pid, out] = [Number(await once(parent.stdout, "data")), newFolder()];
    writeFileSync(join(out, `.lock-${pid}@${encodeURIComponent(hostname())}`), "");
    await expect(lockFolder(out)).rejects.toThrow(/in use/);
    process.kill(pid, "SIGKILL");
    await vi.waitFor(async () => (await lockFolder(out)).release(), WAIT);
    expect(existsSync(`/proc/${pid}`)).toBe(true);
  },
);

test.skipIf(!existsSync("/dev/full"))("a full disk is named, and costs no finished episode", async () => {
  const out = newFolder();
  await attempt(out);
  const log = join(out, "episodes.jsonl");
  writeFileSync(log, `${readFileSync(log, "utf8").split("\n").slice(0, 2).join("\n")}\n`);
  symlinkSync("/dev/full", `${recordPath(out, { task: "cube-in-bowl", seed: 3 })}.partial`);
  expectRefusal(await attempt(out), /is full \(ENOSPC\)\. The episodes that were finished are safe/);
  await expectResumed(out, /3 of 4 episodes are done/);
});

test("a torn last line, a damaged line and a damaged record are each named, and only they run again", async () => {
  const out = newFolder();
  await attempt(out);
  const log = join(out, "episodes.jsonl");
  const lines = readFileSync(log, "utf8").split("\n");
  writeFileSync(log, [lines[0], lines[1].replace("{", "?"), lines[2], lines[3].slice(0, 30)].join("\n"));
  const record = recordPath(out, { task: "cube-in-bowl", seed: 2 });
  writeFileSync(record, readFileSync(record).fill(0, 200, 210));
  expectRefusal(
    await tableloop("compare", [calm.out, out]),
    /episodes\.jsonl:2: the line is damaged.* Resume/,
  );
  await expectResumed(
    out,
    /1 of 4 .*\n.*last line.* cut short.*\n.*jsonl:2: .*\n.*records are missing or damaged.*seed 2/,
  );
});

test.each(["exit", "loop", "wait"])(
  "an episode whose thread is lost once, to %s, runs again",
  async (how) => {
    const passing = mood(how, 2);
    const { code, json } = await attempt(newFolder(), passing, "--hang-timeout 2");
    expect([begun(passing), code, json.digest]).toEqual([true, 0, calm.digest]);
  },
);

test("episodes that keep crashing are errors with exit 3, and a resume retries them", async () => {
  const out = newFolder();
  const { code, json } = await attempt(out, mood("exit", 1, "always"));
  expect([code, json.episodes, json.errors]).toEqual([3, 4, 4]);
  expect(json.messages[0].message).toMatch(/a worker thread crashed/);
  await expectResumed(out, /Writing/);
});

test.runIf(process.platform === "linux")(
  "a Chromium that is killed in an episode is started again",
  async (context) => {
    needChromium(context);
    const paused = mood("pause", 2);
    const child = launch(command(newFolder(), "--renderer chromium"), paused);
    const ended = endOf(child);
    await vi.waitFor(() => expect(begun(paused)).toBe(true), WAIT);
    const chromium = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8")
      .match(/\d+/g)
      .map(Number)
      .find((pid) => /chrom/.test(readFileSync(`/proc/${pid}/cmdline`, "utf8")));
    expect(chromium).toBeGreaterThan(0);
    process.kill(chromium, "SIGKILL");
    rmSync(paused.marker);
    const { code, json } = await ended;
    expect([code, json.errors, json.meanSteps]).toEqual([0, 0, 8]);
  },
);
