// The modules that judge a user's own goals. A scene names one only by its hash, so a stored run, a dataset or a queue
// never carries code: a module runs only if this thread has read it from the file that a task names.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { compileFunction } from "node:vm";
import type { TransformFailure } from "esbuild";
import { InputError, messageOf } from "../../../sim/errors.ts";
import { sha256 } from "../../../sim/sha256.ts";
import type { Task } from "../../task/task.ts";
import type { GoalInput } from "./input.ts";

const MOST_BYTES = 256 * 1024;

export interface ModuleFile {
  path: string;
  /** Of its text, whatever its line ends. */
  hash: string;
}

interface Exports {
  check(input: GoalInput): unknown;
  spot?(input: GoalInput): unknown;
}

export interface GoalModule extends Exports {
  path: string;
  /** A copy that has never been called, so its own variables are as they started. */
  fresh(): Exports;
}

const loaded = new Map<string, GoalModule>();

/** Throws an `InputError` whose message follows the file's name. */
export function readModule(path: string): { source: string; hash: string } {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError("is no file");
  if (stats.size > MOST_BYTES) throw new InputError(`is over the limit of ${MOST_BYTES / 1024} KiB`);
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new InputError("is not UTF-8 text. Save it as that");
  const source = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
  return { source, hash: sha256(source) };
}

/** An error that says where in a module something was thrown. */
export function moduleError(path: string, doing: string, thrown: unknown): InputError {
  const line = thrown instanceof Error && /data:text\/javascript[^:\s]*:(\d+)/.exec(thrown.stack ?? "")?.[1];
  return new InputError(`${path}${line ? `:${line}` : ""}: ${doing}: ${messageOf(thrown)}`);
}

/** `import` keeps one copy of a module for good, and is asynchronous. As CommonJS it can be run anew at any step. */
async function copier(path: string, source: string): Promise<() => Exports> {
  const { transform } = await import("esbuild");
  const { code } = await transform(source, { format: "cjs", banner: '"use strict";' }).catch((thrown) => {
    const { text = messageOf(thrown), location } = (thrown as TransformFailure).errors?.[0] ?? {};
    const why = /await/.test(text) ? `a goal's module cannot use "await" outside a function` : text;
    throw new InputError(`${path}${location ? `:${location.line}` : ""}: ${why}`);
  });
  const [run, require] = [compileFunction(code, ["module", "require"]), createRequire(path)];
  return () => {
    const module = { exports: {} as Exports };
    run(module, require);
    return module.exports;
  };
}

async function load({ path, hash }: ModuleFile): Promise<GoalModule> {
  let file: ReturnType<typeof readModule>;
  try {
    file = readModule(path);
  } catch (thrown) {
    throw new InputError(`${path} ${messageOf(thrown)}`);
  }
  if (file.hash !== hash)
    throw new InputError(
      `${path} is not the module that the task was read with. Restore it, or start a new run`,
    );
  // From a data URL it cannot import a file or a package, so its hash covers all of its code.
  const url = `data:text/javascript;base64,${Buffer.from(file.source).toString("base64")}`;
  const { check, spot } = await import(url).catch((thrown) => {
    if (messageOf(thrown).includes("data:") || /URL|RESOLVE/.test(thrown?.code))
      throw new InputError(
        `${path}: a goal's module cannot import another file or a package. Copy that code into it`,
      );
    const hint = thrown instanceof SyntaxError ? `. To find the line: node --check ${basename(path)}` : "";
    throw new InputError(moduleError(path, "cannot be loaded as an ES module", thrown).message + hint);
  });
  if (typeof check !== "function" || !["function", "undefined"].includes(typeof spot))
    throw new InputError(
      `${path}: it should export a function "check", and may export a function "spot", as in: export function check({ object }) { ... }`,
    );
  return { path, check, spot, fresh: await copier(path, file.source) };
}

/** Each thread has to call this before it places or judges a task. */
export async function loadGoalModules(tasks: readonly Task[]): Promise<void> {
  for (const goal of tasks.flatMap(({ goals }) => goals))
    if (goal.verb === "custom" && !loaded.has(goal.file.hash))
      loaded.set(goal.file.hash, await load(goal.file));
}

export function goalModule(hash: string): GoalModule {
  const module = loaded.get(hash);
  if (!module) throw new Error("a goal's module is not loaded");
  return module;
}
