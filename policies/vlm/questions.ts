// The questions that a vision-language model is asked, in the loop and offline alike. It sees pictures and text only.
import { z } from "zod";
import type { Image } from "../../sim/camera.ts";
import type { Box, Marks, Sight, Subgoal } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import { readSubgoal } from "../subgoal-text.ts";
import { bareAnswer, type Reading, type Reply, readReply } from "./answers.ts";
import { boxWording, type Coordinates, toBox } from "./coordinates.ts";
import { type Prompts, type QuestionKind, splitPrompt } from "./prompts.ts";

export type Message = (string | Image)[];
export type Chat = (message: Message) => Promise<Reply>;

export interface VlmSettings {
  prompts: Prompts;
  coordinates: Coordinates;
  imageSize: number;
}

/** One question and its answer, as a record keeps them. */
export interface Query extends Omit<Reply, "text"> {
  step: number;
  kind: QuestionKind;
  /** A picture stands as `<main camera at step 12>`, and can be drawn again from the record. */
  prompt: string;
  answer: string;
  status: Reading<unknown>["status"];
}

const MAX_PLAN_STEPS = 100;

const FORMS = [
  "put the OBJECT in the CONTAINER",
  "put the OBJECT on the SURFACE",
  "move the OBJECT to the left of (or: to the right of, behind, in front of, next to) the OTHER OBJECT",
  "open the CONTAINER",
  "close the CONTAINER",
].join("\n");

/** Makes a schema fail where `read` gives nothing. */
const through = <In, Out>(schema: z.ZodType<In>, read: (value: In) => Out | undefined): z.ZodType<Out> =>
  schema.transform((value, context) => {
    const result = read(value);
    if (result === undefined) context.addIssue("unreadable");
    return result ?? z.NEVER;
  });

const whole = z.union([z.int().min(0), z.boolean(), z.string().regex(/^\d{1,6}$/)]).transform(Number);
const sentence = through(z.string(), readSubgoal);

const wordsFor = ({ sentence, object, destination, relation, part }: Subgoal): Record<string, string> => ({
  subgoal: sentence,
  object,
  destination: destination
    ? `${(relation ?? "at").replaceAll("_", " ")} ${part ? `${part} of ` : ""}the ${destination}`
    : "",
});

/** Each method gives undefined for a refusal or an unusable answer. `queries` tells which it was. */
export class Vlm {
  readonly queries: Query[] = [];
  readonly #chat: Chat;
  readonly #settings: VlmSettings;
  readonly #box: z.ZodType<Box>;

  constructor(chat: Chat, settings: VlmSettings) {
    this.#chat = chat;
    this.#settings = settings;
    this.#box = through(
      z.preprocess(
        (value) => (Array.isArray(value) ? value.flat() : value),
        z.array(z.number()).refine(({ length }) => length === 2 || length === 4),
      ),
      (numbers) => toBox(numbers, settings.coordinates, settings.imageSize),
    );
  }

  async #ask<T>(
    kind: QuestionKind,
    [now, start = now]: Sight[],
    words: Record<string, string>,
    read: (reply: Reply) => Reading<T>,
  ): Promise<T | undefined> {
    const { prompts, coordinates, imageSize } = this.#settings;
    const fields: Record<string, string> = {
      instruction: now.instruction,
      ...boxWording(coordinates, imageSize),
      ...words,
    };
    const message: Message = [];
    let prompt = "";
    for (const [i, piece] of splitPrompt(prompts[kind]).entries()) {
      const text = i % 2 === 0 ? piece : piece === "wrist" && now.lacksWrist ? "" : fields[piece];
      const [sight, camera] = [
        piece === "start" ? start : now,
        piece === "wrist" ? "wrist" : "main",
      ] as const;
      prompt += text ?? `<${camera} camera at step ${sight.step}>`;
      if (text === undefined) message.push(await sight.image(camera, imageSize));
      else if (typeof message.at(-1) === "string") message[message.length - 1] += text;
      else if (text) message.push(text);
    }
    const reply = await this.#chat(message);
    const reading = read(reply);
    const { text: answer, cut, inputTokens, outputTokens } = reply;
    this.queries.push({
      step: now.step,
      kind,
      prompt,
      answer,
      status: reading.status,
      ...(cut && { cut }),
      inputTokens,
      outputTokens,
    });
    return reading.status === "answered" ? reading.value : undefined;
  }

  /** How a planning prompt asks for a step, and how one is read. A joint step brings its own marks. */
  #step(joint: boolean): { words: Record<string, string>; schema: z.ZodType<Subgoal> } {
    if (!joint) {
      const schema = z.union([sentence, z.object({ step: sentence }).transform(({ step }) => step)]);
      return { words: { forms: FORMS, step: '"STEP"' }, schema };
    }
    const { box, units } = boxWording(this.#settings.coordinates, this.#settings.imageSize);
    const forms = `${FORMS}\nWith each step, give a box around its object (or handle), and one around a free spot at its destination, in ${units}.`;
    const schema = through(
      z.object({ step: sentence, object: this.#box, destination: this.#box.nullish() }),
      ({ step, object, destination }): Subgoal | undefined =>
        step.verb === "put" && !destination
          ? undefined
          : { ...step, marks: { point: centreOf(object), box: destination ?? object } },
    );
    return { words: { forms, step: `{"step": "STEP", "object": ${box}, "destination": ${box}}` }, schema };
  }

  decompose(sight: Sight, joint = false): Promise<Subgoal[] | undefined> {
    const { words, schema } = this.#step(joint);
    const steps = z.array(schema).min(1).max(MAX_PLAN_STEPS);
    // A list with a line that cannot be read is not used, since the plan would lack that step.
    const listed = (text: string): Subgoal[] | undefined => {
      const lines = text.split("\n").filter((line) => line.trim());
      const items = lines.filter((line) => /^\s*(\d+[.)]|-) /.test(line));
      return steps.safeParse(items.length > 0 ? items : lines).data;
    };
    return this.#ask("decomposition", [sight], words, (reply) => readReply(reply, steps, listed));
  }

  /** Null if the model holds the task to be done. */
  next(sight: Sight, joint = false): Promise<Subgoal | null | undefined> {
    const { words, schema } = this.#step(joint);
    const answer = z.object({ next: schema.nullable() }).transform(({ next }) => next);
    return this.#ask("next-subgoal", [sight], words, (reply) =>
      readReply(reply, answer, (text) => schema.safeParse(text).data),
    );
  }

  count(sight: Sight, subgoal: Subgoal): Promise<number | undefined> {
    const plain = (text: string): number | undefined => {
      const word = bareAnswer(text, "yes|no|\\d{1,6}");
      return word === undefined ? undefined : Number({ yes: 1, no: 0 }[word] ?? word);
    };
    const answer = z.object({ count: whole }).transform(({ count }) => count);
    return this.#ask("verification", [sight], wordsFor(subgoal), (reply) => readReply(reply, answer, plain));
  }

  async proceeds(start: Sight, now: Sight, subgoal: Subgoal): Promise<boolean | undefined> {
    const plain = (text: string): string | undefined => bareAnswer(text, "continue|proceed");
    const answer = through(z.object({ decision: z.string() }), ({ decision }) => plain(decision));
    const decision = await this.#ask("proceed", [now, start], wordsFor(subgoal), (reply) =>
      readReply(reply, answer, plain),
    );
    return decision === undefined ? undefined : decision === "proceed";
  }

  /** Names first, then locations: one question for the object, and one for where it goes. */
  async locate(sight: Sight, subgoal: Subgoal): Promise<Marks | undefined> {
    // A named place goes before any other list of numbers, such as the "[0, 1000]" of a remark on units.
    const named = through(z.record(z.string(), z.unknown()), (fields) =>
      Object.entries(fields).find(([key]) => /box|point/i.test(key)),
    );
    const read = (reply: Reply): Reading<Box> => {
      const entry = readReply(reply, named);
      if (entry.status !== "answered") return readReply(reply, this.#box);
      const { data } = this.#box.safeParse(entry.value[1]);
      return data ? { status: "answered", value: data } : { status: "unusable" };
    };
    const find = (kind: QuestionKind): Promise<Box | undefined> =>
      this.#ask(kind, [sight], wordsFor(subgoal), read);
    const object = await find("object");
    const box = object && subgoal.verb === "put" ? await find("destination") : object;
    return object && box && { point: centreOf(object), box };
  }
}
