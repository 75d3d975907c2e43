// Answers Python's calls in order. A call is a line of JSON on stdin. A reply is four bytes that give a length, that much
// msgpack, and then the bytes of each array in it. Replies go to the descriptor that the process's one argument names,
// so nothing that is printed can mix with them. harness/python/tableloop/process.py is the other end.
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { encode } from "../../policies/remote/msgpack.ts";
import { withoutKeys } from "../../policies/secrets.ts";
import { InfrastructureError, InputError } from "../../sim/errors.ts";
import { stopOnSignals } from "../cli/interrupt.ts";
import { ENVIRONMENT_CALLS } from "./environments.ts";

const PARENT_CHECK_MILLISECONDS = 500;

const CALLS: Record<string, (input: never) => unknown> = {
  ...ENVIRONMENT_CALLS,
  evaluate: async (input) => (await import("./evaluation.ts")).evaluate(input),
  lerobotTasks: async (input) => (await import("./lerobot.ts")).lerobotTasks(input),
  lerobotPreset: async (input) => (await import("./lerobot.ts")).lerobotPreset(input),
};

async function answer(line: string): Promise<object> {
  try {
    const { call, ...input } = JSON.parse(line);
    return { value: (await CALLS[call](input as never)) ?? null };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    // The file system's refusals name their own cause and path.
    if (error instanceof InputError || "syscall" in error) return { badInput: withoutKeys(error.message) };
    return { failure: withoutKeys(error instanceof InfrastructureError ? error.message : `${error.stack}`) };
  }
}

// A socket queues what the pipe cannot take, so Python may send any number of calls before it reads a reply.
const replies = new Socket({ fd: Number(process.argv[2]), readable: false });

/** Frames go straight from their own memory into the pipe. Copies of them would keep V8 in full collections. */
function reply(message: object): void {
  const arrays: Uint8Array[] = [];
  const bytes = encode(message, ({ data, dtype, shape }) => {
    arrays.push(data);
    return { __follows__: [shape, dtype] };
  });
  const length = Buffer.alloc(4);
  length.writeUInt32LE(bytes.length);
  replies.cork();
  for (const part of [length, bytes, ...arrays]) replies.write(part);
  replies.uncork();
}

const exit = (): never => process.exit();
let answered = Promise.resolve();
createInterface({ input: process.stdin })
  .on("line", (line) => {
    answered = answered.then(() => answer(line)).then(reply);
  })
  .on("close", exit);
replies.on("error", exit);
stopOnSignals();

// Python's forked children keep stdin open after it has died.
const parent = process.ppid;
setInterval(() => process.ppid === parent || exit(), PARENT_CHECK_MILLISECONDS);
