// Starts harness/python/tableloop/lerobot_main.py, which downloads from the Hub or serves a checkpoint.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { InputError } from "../../sim/errors.ts";

export const PYTHON_VARIABLE = "TABLELOOP_PYTHON";
const STDERR = 2;
/** Python writes one line of JSON to this descriptor, since libraries print to its standard output. */
const REPLY = 3;
/** A dying process loses its sockets before its exit is known, so a run can stop it in between. Only the signal then tells which came first. */
const STOP_SIGNAL = "SIGTERM";

/** A package that is missing cannot report so itself. The working folder must not shadow a package, either. */
const START = `
import json, os, sys
sys.path[:] = filter(None, sys.path)
try:
    from tableloop.lerobot_main import main
except ImportError as error:
    os.write(${REPLY}, json.dumps({"missing": str(error)}).encode())
else:
    main(${REPLY}, *sys.argv[1:])`;

export interface PythonProcess<Value> {
  value: Value;
  /** Resolves once the process has ended: with words such as "was killed by SIGKILL", or with nothing if `stop` ended it. */
  died: Promise<string | undefined>;
  stop(): Promise<void>;
}

/** Resolves when the command has replied. Any failure before that is an `InputError`. */
export async function startPython<Value>(...words: string[]): Promise<PythonProcess<Value>> {
  const python = process.env[PYTHON_VARIABLE]?.trim() || "python3";
  const remedy = `Install tableloop's Python package and lerobot there, or name another Python in ${PYTHON_VARIABLE}. See docs/lerobot.md`;
  // In a process group of its own, it gets no Ctrl-C. It ends when its standard input does, should this process be killed.
  const child = spawn(python, ["-c", START, ...words], {
    stdio: ["pipe", STDERR, STDERR, "pipe"],
    detached: true,
  });
  await once(child, "spawn").catch((error) => {
    throw new InputError(`cannot start ${python} (${error.code}). ${remedy}`);
  });
  const kill = (): boolean => child.kill("SIGKILL");
  process.on("exit", kill);
  const died = once(child, "exit").then(([code, signal]) => {
    process.off("exit", kill);
    if (child.killed && signal === STOP_SIGNAL) return undefined;
    return signal ? `was killed by ${signal}` : `ended with exit code ${code}`;
  });
  const stop = async (): Promise<void> => {
    child.kill(STOP_SIGNAL);
    child.stdin?.end();
    await died;
  };
  for await (const line of createInterface({ input: child.stdio[REPLY] as Readable })) {
    const { value, missing, failure } = JSON.parse(line);
    if (value !== undefined) return { value, died, stop };
    await stop();
    throw new InputError(missing ? `${python}: ${missing}. ${remedy}` : failure);
  }
  throw new InputError(`${python} ${await died} before it was ready`);
}

/** Downloads a model, or tableloop's files of a dataset, into the Hub's cache, and returns the folder. */
export async function download(
  kind: "model" | "dataset",
  id: string,
  revision = "",
  cache = "",
): Promise<string> {
  const { value, stop } = await startPython<string>("download", kind, id, revision, cache);
  await stop();
  return value;
}
