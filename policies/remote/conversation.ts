// What each protocol offers: the messages of one episode, on one connection.
import { z } from "zod";
import type { Tensor } from "./msgpack.ts";
import type { Preset } from "./preset-schema.ts";

export const fields = z.record(z.string(), z.unknown());
export type Fields = z.output<typeof fields>;

/** An observation under a preset's keys. */
export interface Request {
  images: Record<string, Tensor>;
  others: Record<string, Tensor | string | number | boolean>;
  /** Where the keys are to be split, into maps within maps. */
  nest?: string;
}

export interface ConversationSettings {
  preset: Preset;
  /** Seconds to wait for one answer. */
  timeout: number;
  /** The lowest number that a LADDER server is given for an environment. Machines that share a server need their own. */
  firstEnv?: number;
}

export interface Conversation {
  /** Gives what the server says of itself. */
  greet(): Promise<Fields>;
  /** A sentence for each convention in the greeting that the preset does not have. */
  disagreements?(greeting: Fields): string[];
  /** Tells the server that an episode begins. */
  start?(instruction: string): void | Promise<void>;
  /** Gives the map in which the preset's `action.key` is looked up. */
  infer(request: Request, step: number): Promise<Fields>;
  end?(): void;
}
