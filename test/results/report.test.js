import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { episodeName, readRecord, recordPath } from "../../results/store/records.ts";
import { expectRefusal, linesOf, tableloop, tableloopWith } from "../support/cli.js";
import { fakeModelServer } from "../support/fakes.js";
import { allText, newFile, newFolder } from "../support/files.js";
import { needChromium } from "../support/outside.js";
import { card, copyOf, dataOf, eventually, inShell, open, reportOf, rowsOf } from "../support/report.js";

/** It has two subgoals. With `--switching none` the second is never begun, so each of its episodes is lost. */
const HOSTILE = "</script><b>|=1+1";
const SHORT = "cube-in-bowl";
const LOST = { task: HOSTILE, seed: 1, perturbation: "none" };
const LOST_ADDRESS = `episode?name=${episodeName(LOST)}`;

let [taskFile, nights, baseline, run, blame, written] = [];

beforeAll(async () => {
  const folder = join(newFolder(), `it's a "$HOME" \`pwd\` *`);
  mkdirSync(folder);
  const task = {
    id: HOSTILE,
    family: HOSTILE,
    instruction: `Put two blue cubes on the plate. ${HOSTILE}`,
    objects: { cubes: { kind: "cube", color: "blue", count: 2 }, plate: { kind: "plate" } },
    goals: [{ put: "cubes", on: "plate" }],
  };
  taskFile = newFile("task.yaml", JSON.stringify(task), folder);
  nights = join(folder, "nights");
  const night = (name, ...flags) =>
    tableloop(
      `run --json --policy scripted --max-steps 170 --seeds 1 --perturb camera --workers 1 --task ${SHORT}`,
      ["--task", taskFile, "--out", join(nights, name)],
      ...flags,
    );
  baseline = (await night("monday")).json;
  await tableloop("promote", [baseline.out]);
  run = (await night("tuesday", "--switching none --full --baseline", [nights])).json;
  expect([baseline.successes, run.successes, run.episodes]).toEqual([4, 2, 4]);
  blame = (await tableloop("blame --json --workers 1", [run.out])).json;
  written = (await tableloopWith({}, "report --json", [run.out])).json;
});

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const rateRow = (name, { successes, episodes, successRate, interval }) => [
  name,
  `${successes}/${episodes}`,
  "",
  percent(successRate),
  interval.map(percent).join(" to "),
];

test("the page's figures are those of the run, the comparison, blame and the trend", async (context) => {
  const page = await open(context, written);
  const [long, short] = [HOSTILE, SHORT].map((id) => run.tasks.find((task) => task.id === id));
  const rows = (name) => rowsOf(card(page, name));
  expect(await rows("Success by task")).toEqual([rateRow(HOSTILE, long), rateRow(SHORT, short)]);
  expect(await rows("Success by family")).toEqual([rateRow(HOSTILE, long), rateRow("pick-and-place", short)]);
  expect(await rows("Success by length")).toEqual([rateRow("1 subgoal", short), rateRow("2 subgoals", long)]);
  expect(await rows("Success by perturbation")).toEqual(
    run.perturbations.map((each) => rateRow(each.name, each)),
  );
  expect(await rows("How far episodes got")).toEqual([
    ["1 subgoal", "1", "1.00", "2"],
    ["2 subgoals", "1", "1.00", "2"],
  ]);
  expect(await rows("Why episodes failed")).toEqual(
    Object.entries(run.causes).map(([cause, n]) => [expect.stringMatching(`^${cause}`), "", `${n}`]),
  );

  const { verdict, success } = run.comparison;
  const interval = success.interval.map((end) => `${end > 0 ? "+" : ""}${(100 * end).toFixed(1)}`);
  expect(written.verdict).toBe(verdict);
  expect((await page.locator("h1").innerText()).toLowerCase()).toBe(verdict);
  expect(await page.locator(".value").allInnerTexts()).toEqual([
    "50.0%",
    "100.0% → 50.0%",
    "-50.0",
    "2 lost",
  ]);
  expect(await rows("Comparison")).toContainEqual(["success", "", "-50.0", interval.join(" to ")]);
  expect(await rows("Comparison")).toContainEqual(["switching was oracle, now none"]);
  expect(await rows("Tasks that moved")).toEqual([[HOSTILE, "2/2 → 0/2", "", "-100.0"]]);
  expect(await card(page, "Blame").innerText()).toContain(blame.verdict);
  expect((await rows("Blame")).find(([part]) => part.startsWith("switching"))[3]).toBe("+50.0");
  expect(await rows("Trend")).toEqual([
    ["tuesday", verdict, "50.0%", "-50.0", "2/4"],
    [expect.stringContaining("switching was oracle, now none")],
    ["monday baseline", "", "100.0%", "", "4/4"],
    [expect.stringMatching(/true state read by: planner, grounding, switching, policy$/)],
  ]);
  expect(await card(page, "What was run").innerText()).toContain(run.digest);

  await page.locator("canvas").nth(1).waitFor();
  expect(await page.locator("b").count()).toBe(0);
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("filters choose episodes, add up, and outlast a reload", async (context) => {
  const page = await open(context, written, "episodes");
  const listed = () => eventually(async () => (await rowsOf(page)).map(([task]) => task));
  await listed().toHaveLength(4);
  await page.selectOption("[name=change]", "lost");
  await listed().toEqual([HOSTILE, `${HOSTILE} camera`]);
  await page.selectOption("[name=perturbation]", "none");
  await listed().toEqual([HOSTILE]);
  await page.reload();
  await listed().toEqual([HOSTILE]);
  await page.selectOption("[name=outcome]", "success");
  await page.getByText("No episode fits these filters").waitFor();
  await page.getByText("Clear the filters").click();
  await listed().toHaveLength(4);
  await page.getByRole("searchbox").pressSequentially("Bowl camera");
  await listed().toEqual([`${SHORT} camera`]);
  await page.getByText("Clear the filters").click();
  await listed().toHaveLength(4);
  await page.selectOption("[name=task]", HOSTILE);
  await listed().toEqual([HOSTILE, `${HOSTILE} camera`]);
  expect(await page.locator("b").count()).toBe(0);
});

test("a lost episode plays beside the baseline's, with one scrubber and one camera", async (context) => {
  const page = await open(context, written, `${LOST_ADDRESS}&step=0`);
  const pictures = () => page.locator("canvas").evaluateAll((all) => all.map((each) => each.toDataURL()));
  const bothChange = async (act) => {
    const before = await pictures();
    await act();
    await eventually(async () => (await pictures()).map((now, i) => now !== before[i])).toEqual([true, true]);
  };
  const reasons = (role) => page.locator(`.story.${role} .reason`).allInnerTexts();
  await eventually(async () => (await pictures()).filter((url) => url.length > 10_000)).toHaveLength(2);
  const start = await pictures();
  expect(start[0]).toBe(start[1]);
  const pixels = await sharp(Buffer.from(start[0].split(",")[1], "base64"))
    .ensureAlpha()
    .raw()
    .toBuffer();
  const blueCubes = pixels.filter((red, i) => i % 4 === 0 && pixels[i + 2] > 2 * red + 40);
  expect(blueCubes.length).toBeGreaterThan(100);

  const { steps } = readRecord(run.out, LOST);
  expect(await reasons("run")).toEqual(
    steps[0].verdicts.map(({ margin }) => `outside by ${(-100 * margin).toFixed(1)} cm`),
  );
  expect(await page.locator(".events button").first().innerText()).toMatch(/^step \d+\s/);
  const held = steps.findIndex(({ verdicts }) => verdicts[0].reason === "grasped");
  await bothChange(() => page.getByRole("slider").fill(`${held}`));
  expect((await reasons("run"))[0]).toBe("grasped by both fingers");

  await bothChange(() => page.getByRole("slider").press("End"));
  expect(new Set(await pictures()).size).toBe(2);
  expect(await reasons("baseline")).toEqual(["achieved", "achieved"]);
  expect(await reasons("run")).toEqual(["achieved", expect.stringMatching(/^outside by/)]);

  await bothChange(async () => {
    await page.locator("canvas").first().hover();
    await page.mouse.down();
    await page.mouse.move(100, 300);
    await page.mouse.up();
  });
  await bothChange(() => page.getByRole("button", { name: "wrist" }).click());
  await page.getByRole("slider").fill("165");
  await page.getByRole("button", { name: "Play" }).click();
  const last = Math.max(steps.length, readRecord(baseline.out, LOST).steps.length) - 1;
  await eventually(() => page.getByRole("slider").inputValue()).toBe(`${last}`);
});

test("the page's commands repeat an episode in a shell, whatever its task and folder are named", async (context) => {
  const page = await open(context, written, "episodes?perturbation=camera");
  await page.getByRole("link", { name: HOSTILE }).click();
  expect(await page.locator(".instruction").innerText()).toContain(HOSTILE);
  expect(await page.locator("h1").innerText()).toContain(`${HOSTILE} seed 1, camera`);
  expect(await page.locator("b").count()).toBe(0);

  const [before, , again, video] = await page.locator(".command code").allTextContents();
  expect(again).toContain(" --switching none");
  expect(before).toBe(again.replace("--switching none", "--switching oracle"));
  const out = newFolder();
  await inShell(`${again} --workers 1 --out ${out}`);
  const repeated = linesOf(out);
  expect(new Set(repeated)).toEqual(new Set(linesOf(run.out).filter(({ task }) => task === HOSTILE)));
  const { digest } = repeated.find(({ perturbation }) => perturbation === "camera");
  expect(await card(page, "Repeat it").innerText()).toContain(digest.slice(0, 16));
  expect((await inShell(video.replace(/ --video$/, ""))).json).toMatchObject({
    episodes: 1,
    divergence: null,
  });
});

test("a model's questions, answers and errors are shown as text, and its key is left out", async (context) => {
  needChromium(context);
  const markup = `${HOSTILE}<img src=x onerror="document.title=1">`;
  const answers = [
    `${markup}\n{"steps": ["put the blue cube on the plate"]}`,
    { status: 500, body: { error: { message: markup } } },
  ];
  const { flags } = await fakeModelServer(() => answers.shift());
  const out = newFolder();
  await tableloop(
    "run --policy scripted --planner vlm --seeds 0..1 --max-steps 2 --retries 0 --workers 1 --concurrency 1",
    flags,
    ["--task", taskFile, "--out", out, "--model-options", '{"api_key": "sk-0123"}'],
  );
  const report = await reportOf(out);
  expect(report.notices).toEqual([expect.stringMatching(/^1 of 2 episodes ended in an error/)]);
  expect(allText(join(out, "report"))).not.toContain("sk-0123");

  const page = await open(context, report, "episodes?outcome=failure");
  await page.getByRole("link", { name: HOSTILE }).click();
  await card(page, "Questions and answers").waitFor();
  const asked = linesOf(out).find(({ outcome }) => outcome === "failure");
  const [{ prompt, answer }] = readRecord(out, asked).queries;
  expect([prompt, answer]).toEqual([expect.stringContaining(HOSTILE), expect.stringContaining(markup)]);
  expect(await page.locator("details pre").allTextContents()).toEqual([prompt, answer]);
  expect(await page.locator("b, img").count()).toBe(0);

  await page.getByRole("link", { name: "Overview" }).click();
  await card(page, "Errors and faults").getByRole("link", { name: markup }).click();
  await page.getByText("ended in an error, so it has no record").waitFor();
  expect(await page.locator("pre.notice").innerText()).toContain(markup);
  expect(await page.locator("b, img").count()).toBe(0);
});

test("a damaged record costs only its own replay", async (context) => {
  const copy = copyOf(run);
  const path = recordPath(copy, LOST);
  writeFileSync(path, readFileSync(path).subarray(0, 500));
  writeFileSync(recordPath(copy, { ...LOST, perturbation: "camera" }), gzipSync("{}"));
  const report = await reportOf(copy, "--baseline", [nights]);
  expect(report.notices).toEqual([
    expect.stringContaining(`missing or damaged: ${HOSTILE}, seed 1; ${HOSTILE}, seed 1, camera.`),
  ]);

  const page = await open(context, report, LOST_ADDRESS);
  await page.locator("figure.run", { hasText: "record is missing or damaged" }).waitFor();
  await page.locator("figure.baseline canvas").waitFor();
  await page.goto(`${page.url()}_camera`);
  await page.locator("h1", { hasText: "camera" }).waitFor();
  await page.locator("figure.run", { hasText: "record is missing or damaged" }).waitFor();
});

test("no task's name reaches a file's name or the HTML, and only flips bring a baseline's record", () => {
  const names = readdirSync(join(written.page, ".."), { recursive: true });
  expect(names.filter((name) => !/^[\w./-]+$/.test(name))).toEqual([]);
  const count = (role) => names.filter((name) => name.startsWith(`episodes/${role}/`)).length;
  expect([count("run"), count("baseline")]).toEqual([4, 2]);
  expect(readFileSync(written.page, "utf8")).not.toContain("1+1");
  expect(dataOf(written).run.tasks.map(({ id }) => id)).toContain(HOSTILE);
});

test("findings that no longer fit the run are left out, and the page says so", async () => {
  const copy = copyOf(run);
  const lines = linesOf(copy).slice(1);
  writeFileSync(join(copy, "episodes.jsonl"), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const report = await reportOf(copy);
  expect(dataOf(report).notices).toEqual([
    "The run is unfinished: it has 3 of its 4 episodes.",
    "The comparison is left out: the run has changed since it was made.",
    "The blame is left out: the run has changed since it was made.",
  ]);
  expect(report.verdict).toBeNull();
  expect(readdirSync(join(copy, "report/episodes"), { recursive: true })).toHaveLength(1 + 3);
});

test("the trend calls a night that was cut short unfinished", async (context) => {
  const copy = copyOf({ out: nights });
  writeFileSync(join(copy, "tuesday/episodes.jsonl"), "");
  const page = await open(context, await reportOf(join(copy, "tuesday")));
  expect((await rowsOf(card(page, "Trend")))[0]).toEqual([
    expect.stringMatching(/^tuesday +unfinished$/),
    ...["", "-", "", "0/0 4 planned"],
  ]);
});

test("a folder of runs is refused with the names of its runs", async () => {
  expectRefusal(await tableloop("report", [nights]), /not a run folder, but holds runs: monday, tuesday/);
});

test("a verdict outlasts its baseline's folder", async () => {
  const copy = copyOf({ out: nights });
  rmSync(join(copy, "monday"), { recursive: true });
  expect(await reportOf(join(copy, "tuesday"))).toMatchObject({
    verdict: run.comparison.verdict,
    notices: [expect.stringMatching(/cannot play side by side: .*monday: no such folder/)],
  });
});

test("a folder that holds anything else is not written over", async () => {
  const own = newFile("index.html", "mine");
  expectRefusal(await tableloop("report", [run.out, "--out", join(own, "..")]), /is not a report/);
  expect(readFileSync(own, "utf8")).toBe("mine");
  expect(existsSync(join(own, "../data.js"))).toBe(false);
});
