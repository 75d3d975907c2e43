import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { packageFile } from "../../sim/package-file.ts";
import { newFolder } from "./files.js";
import { runWarm } from "./warm/command.js";

/** Text is split at spaces, and an array's items stay whole. */
const words = (parts) => parts.flatMap((part) => (Array.isArray(part) ? part : part.split(" ")));

export const launch = (parts, env) =>
  spawn(process.execPath, [packageFile("dist/harness/cli/main.js"), ...words(parts)], {
    cwd: newFolder(),
    env: { ...process.env, ...env },
  });

const withJson = (result) => ({
  ...result,
  get json() {
    return JSON.parse(result.stdout);
  },
});

/** Call it at once after `launch`. */
export async function endOf(child) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return withJson({ code, stdout, stderr });
}

/** Starts the command as a user does, in a new process. A run costs two seconds more than with `tableloop`. */
export const tableloopWith = (env, ...parts) => endOf(launch(parts, env));

/** Runs the command in a process that has run others, so only JavaScript sees `env`. Use `child` only until `ended`. */
export function launchWarm(parts, env) {
  const { child, ended } = runWarm(words(parts), newFolder(), { ...process.env, ...env });
  return { child, ended: ended.then(withJson) };
}

export const tableloop = (...parts) => launchWarm(parts).ended;

/** Runs into a new folder, expects exit 0, and returns the summary. */
export async function summaryOf(...parts) {
  const { code, stdout, stderr } = await tableloop("run --json --out", [newFolder()], ...parts);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

export function expectRefusal({ code, stdout, stderr }, message) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
}

export const linesOf = (folder) =>
  readFileSync(join(folder, "episodes.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
