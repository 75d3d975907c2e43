// A model's answers on disk, one file each. Several runs can share the folder at once.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../sim/atomic.ts";
import type { Reply } from "./answers.ts";
import type { ChatRequest } from "./conversation.ts";
import type { Message } from "./questions.ts";

const replySchema: z.ZodType<Reply> = z.object({
  text: z.string(),
  calls: z
    .array(
      z.object({ id: z.string(), name: z.string(), arguments: z.string(), extra: z.unknown().optional() }),
    )
    .optional(),
  cut: z.enum(["refused", "length"]).optional(),
  inputTokens: z.int(),
  outputTokens: z.int(),
});

const outlineOf = (message: Message): unknown[] =>
  message.map((part) => (typeof part === "string" ? part : [part.width, part.height]));

/** Named by a hash of the request and of `model`, which is everything else that the answer depends on. */
export function cachePath(folder: string, model: unknown, request: ChatRequest): string {
  const outline = Array.isArray(request)
    ? outlineOf(request)
    : {
        tools: request.tools,
        turns: request.turns.map((turn) => (turn.role === "user" ? outlineOf(turn.content) : turn)),
      };
  const parts = Array.isArray(request)
    ? request
    : request.turns.flatMap((turn) => (turn.role === "user" ? turn.content : []));
  const hash = createHash("sha256").update(JSON.stringify([model, outline]));
  for (const part of parts) if (typeof part !== "string") hash.update(part.data);
  const name = hash.digest("hex");
  return join(folder, name.slice(0, 2), `${name.slice(2)}.json`);
}

/** A damaged entry is a cache miss. */
export const readCached = (path: string): Promise<Reply | undefined> =>
  readFile(path, "utf8")
    .then((json) => replySchema.parse(JSON.parse(json)))
    .catch(() => undefined);

export async function writeCached(path: string, reply: Reply): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  writeAtomically(path, JSON.stringify(reply), randomUUID());
}
