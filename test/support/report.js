// Writes reports, and opens them in Chromium.
import { spawn } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { endOf, linesOf, tableloop } from "./cli.js";
import { newFolder } from "./files.js";
import { needChromium } from "./outside.js";

/** Playwright ends it with this process. */
let browser;

export const reportOf = async (folder, ...flags) =>
  (await tableloop("report --json", [folder], ...flags)).json;

export function copyOf({ out }) {
  const copy = newFolder();
  cpSync(out, copy, { recursive: true });
  return copy;
}

export function dataOf({ page }) {
  const window = {};
  runInNewContext(readFileSync(join(page, "../data.js"), "utf8"), { window });
  return window.tableloopReport;
}

/** The test fails if the page throws, logs an error, or asks for anything outside its own folder. */
export async function open(context, { page: path }, address = "") {
  const executablePath = needChromium(context);
  browser ??= await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  const page = await browser.newPage({ viewport: { width: 800, height: 700 } });
  const [url, complaints] = [pathToFileURL(path), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", ({ message }) => complaints.push(message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => {
    const folder = decodeURIComponent(new URL(".", url).href);
    if (!decodeURIComponent(request.url()).startsWith(folder)) complaints.push(request.url());
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(`${url}#${address}`);
  await page.locator("main").waitFor();
  return page;
}

export const eventually = (read) => expect.poll(read, { timeout: 120_000 });
export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const rowsOf = (within) =>
  within
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));

/** Runs a line of the page as it is in a real shell, from an empty folder. */
export const inShell = (line) => endOf(spawn("sh", ["-c", `${line} --json`], { cwd: newFolder() }));

export function rewriteLines(folder, change) {
  const lines = change(linesOf(folder)).map((line) => `${JSON.stringify(line)}\n`);
  writeFileSync(join(folder, "episodes.jsonl"), lines.join(""));
}

/** `change` edits the parsed file in place. */
export function editJson(path, change) {
  const stored = JSON.parse(readFileSync(path, "utf8"));
  change(stored);
  writeFileSync(path, JSON.stringify(stored));
}
