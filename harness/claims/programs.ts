// Starts the training programs. Their progress goes to stderr.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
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

/** `file` is a path in `policies/train`. A `source` is piped into it, and ends with it. */
export function python(file: string, args: Arguments, source?: Program): Program {
  const folder = packageFile("policies/train");
  const child = spawn(
    process.env.PYTHON ?? "python3",
    ["-B", "-W", "ignore", `${folder}/${file}`, ...args.map(String)],
    {
      stdio: [source?.stdout ?? "ignore", "pipe", "inherit"],
      env: { ...process.env, PYTHONPATH: folder },
    },
  );
  // Only the child reads the pipe, so that it breaks when the child ends.
  source?.stdout.destroy();
  return child;
}

/** Waits for its end, and throws if it fails. */
export async function outputOf(program: Program): Promise<string> {
  const [output, [code, signal]] = await Promise.all([text(program.stdout), once(program, "close")]);
  if (code !== 0)
    throw new Error(`${program.spawnargs.join(" ")} ended with ${signal ?? `exit code ${code}`}`);
  return output;
}
