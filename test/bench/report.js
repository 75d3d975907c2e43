// Writes the report of 10,000 episodes with a baseline, and times how long Chromium takes to open it from disk.
import { linkSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { report, run } from "../../dist/harness/index.js";
import { RECORDS, recordPath } from "../../dist/results/store/records.js";
import { EPISODES, MANIFEST, readRun } from "../../dist/results/store/run-folder.js";
import { findChromium } from "../../dist/sim/render/chromium/find.js";
import { inTemporaryFolder } from "./support/timed-run.js";

const SEEDS = 5;
const RUN = { suite: "smoke", policy: "scripted", seeds: `0..${SEEDS - 1}` };
const OPENINGS = 5;

/** Real episodes under further seeds, since running 10,000 would take half an hour. */
function stretch(folder, episodes, out) {
  const { manifest, results } = readRun(folder);
  const copies = Math.ceil(episodes / results.length);
  mkdirSync(join(out, RECORDS), { recursive: true });
  const lines = Array.from({ length: copies }, (_, copy) =>
    results.map((result) => {
      const again = { ...result, seed: result.seed + copy * SEEDS };
      linkSync(recordPath(folder, result), recordPath(out, again));
      return `${JSON.stringify(again)}\n`;
    }),
  );
  manifest.settings.seeds = `0..${copies * SEEDS - 1}`;
  writeFileSync(join(out, MANIFEST), JSON.stringify(manifest));
  writeFileSync(join(out, EPISODES), lines.flat().join(""));
  return out;
}

const megabytes = (folder, names) =>
  names.reduce((total, name) => total + statSync(join(folder, name)).size, 0) / 1e6;

/** In a new browser, so that no script or shader is cached. A screenshot waits until the page is on the screen. */
async function timedOpening(path) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--enable-unsafe-swiftshader"],
  });
  try {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(pathToFileURL(path).href);
    await page.waitForFunction(() => {
      const pictures = [...document.querySelectorAll("canvas")];
      return pictures.length === 2 && pictures.every(({ width, clientWidth }) => width === clientWidth);
    });
    await page.screenshot();
    const opened = performance.now();
    await page.goto(`${page.url()}#episodes?change=lost`);
    await page.getByRole("status").waitFor();
    return { open: (opened - start) / 1000, filter: (performance.now() - opened) / 1000 };
  } finally {
    await browser.close();
  }
}

export async function measure(count = 10_000) {
  if (!findChromium()) throw new Error("this benchmark needs Chromium on the PATH");
  return inTemporaryFolder(async (work) => {
    const stretched = async (name, options) =>
      stretch(
        (await run({ ...RUN, ...options, out: join(work, `real-${name}`) })).out,
        count,
        join(work, name),
      );
    const baseline = await stretched("baseline");
    const candidate = await stretched("candidate", { planner: "sloppy", grounding: "sloppy" });
    const [out, start] = [join(work, "report"), performance.now()];
    const { page, episodes } = await report(candidate, { baseline, out });
    const writeSeconds = (performance.now() - start) / 1000;
    const openings = [];
    while (openings.length < OPENINGS) openings.push(await timedOpening(page));
    const sorted = (key) => openings.map((opening) => opening[key]).sort((a, b) => a - b);
    return {
      episodes,
      writeSeconds,
      folderMegabytes: megabytes(out, readdirSync(out, { recursive: true })),
      pageMegabytes: megabytes(out, ["index.html", "report.js", "report.css", "data.js"]),
      openSeconds: sorted("open"),
      filterSeconds: sorted("filter"),
    };
  });
}

const spread = (sorted) =>
  `${sorted[sorted.length >> 1].toFixed(2)} s (${sorted[0].toFixed(2)} to ${sorted.at(-1).toFixed(2)})`;

export const describe = (result) => [
  `${result.episodes} episodes: written in ${result.writeSeconds.toFixed(1)} s, ${result.folderMegabytes.toFixed(0)} MB, of which the page itself is ${result.pageMegabytes.toFixed(1)} MB`,
  `opens, with both replays drawn, in ${spread(result.openSeconds)}`,
  `lists the lost episodes in ${spread(result.filterSeconds)}`,
];
