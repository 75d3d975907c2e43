import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { writeAtomically } from "../../sim/atomic.ts";
import type { Reply } from "./answers.ts";
import type { Message } from "./questions.ts";

const replySchema: z.ZodType<Reply> = z.object({
  text: z.string(),
  cut: z.literal("refused").optional(),
  inputTokens: z.int(),
  outputTokens: z.int(),
});

/** A file for each answer, named by all that decides it. Several runs can share the folder at once. */
export class ReplyCache {
  readonly #folder: string;
  readonly #model: unknown;

  constructor(folder: string, model: unknown) {
    this.#folder = folder;
    this.#model = model;
  }

  pathOf(message: Message): string {
    const hash = createHash("sha256");
    const outline = message.map((part) => (typeof part === "string" ? part : [part.width, part.height]));
    hash.update(JSON.stringify([this.#model, outline]));
    for (const part of message) if (typeof part !== "string") hash.update(part.data);
    const name = hash.digest("hex");
    return join(this.#folder, name.slice(0, 2), `${name.slice(2)}.json`);
  }

  /** A damaged entry is a miss, and is written again. */
  read(path: string): Promise<Reply | undefined> {
    return readFile(path, "utf8")
      .then((json) => replySchema.parse(JSON.parse(json)))
      .catch(() => undefined);
  }

  async write(path: string, reply: Reply): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    writeAtomically(path, JSON.stringify(reply), randomUUID());
  }
}
