// Starts the training programs. Their progress goes to stderr.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { packageFile } from "../../sim/package-file.ts";

export type Program = ChildProcess & { stdout: Readable };
type Arguments = readonly (string | number)[];

/** `file` is a path in `dist`. */
export const script = (file: string, args: Arguments = []): Program =>
  spawn(process.execPath, [packageFile(`dist/${file}`), ...args.map(String)], {
    stdio: ["ignore", "pipe", "inherit"],
  });

/** `file` is a path in `policies/train`. Its input is `source`'s output, or else a pipe that closes when this process ends. */
export function python(file: string, args: Arguments, source?: Program): Program {
  const folder = packageFile("policies/train");
  const command = ["-B", "-W", "ignore", resolve(folder, file), ...args.map(String)];
  return spawn(process.env.PYTHON ?? "python3", command, {
    stdio: [source?.stdout ?? "pipe", "pipe", "inherit"],
    env: { ...process.env, PYTHONPATH: folder },
  }) as Program;
}

async function succeeded(program: Program): Promise<void> {
  const [code, signal] = await once(program, "exit");
  if (code !== 0)
    throw new Error(`${program.spawnargs.join(" ")} ended with ${signal ?? `exit code ${code}`}`);
}

/** Waits for its end, and throws if it fails. */
export async function outputOf(program: Program): Promise<string> {
  const [output] = await Promise.all([text(program.stdout), succeeded(program)]);
  return output;
}

/** Feeds a Python program from `source`, until it has read enough. Throws if either fails. */
export async function pipeInto(source: Program, file: string, args: Arguments): Promise<void> {
  const reader = python(file, args, source);
  // With no other reader, the pipe breaks when this one ends.
  source.stdout.destroy();
  await Promise.all([succeeded(source), outputOf(reader)]);
}
