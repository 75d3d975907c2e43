// The questions that a vision-language model is asked, in the loop and offline alike. It sees pictures and text only.

import { z } from "zod";
import { VERBS } from "../../scenes/goals/verbs/index.ts";
import type { Image } from "../../sim/camera.ts";
import type { CameraName } from "../../sim/spec.ts";
import type { Box, Marks, Rejected, Subgoal, VisualObservation } from "../parts.ts";
import { centreOf } from "../prompt.ts";
import { readSubgoal } from "../subgoal-text.ts";
import type { AgentSettings } from "./agent.ts";
import { bareAnswer, type Reading, type Reply, readReply, taggedPoint } from "./answers.ts";
import type { ChatRequest } from "./conversation.ts";
import { boxWording, type Coordinates, toBox } from "./coordinates.ts";
import { type Prompts, type QuestionKind, splitPrompt } from "./prompts.ts";

export type Message = (string | Image)[];
export type Chat = (request: ChatRequest) => Promise<Reply>;

export interface VlmSettings {
  prompts: Prompts;
  coordinates: Coordinates;
  imageSize: number;
  /** Only where the model is the agent. */
  agent?: AgentSettings;
}

/** One question and its answer, as a record keeps them. */
export interface Query extends Omit<Reply, "text" | "calls" | "outgrewContext"> {
  step: number;
  kind: QuestionKind | "agent";
  /** A picture stands as `<main camera at step 12>`, and can be drawn again from the record. */
  prompt: string;
  answer: string;
  status: Reading<unknown>["status"];
}

/** In pixels of the marks. */
export interface Boxes {
  object: Box;
  /** Of a step that has a destination. */
  destination?: Box;
}

export interface BoxedStep extends Partial<Boxes> {
  subgoal: Subgoal;
}

export const LETTERS = ["A", "B", "C", "D"] as const;
export type Letter = (typeof LETTERS)[number];

/**
 * What a destination's box is around. The loop's policy is shown a free `spot`. A grounded plan names the `object` itself,
 * since its boxes are all on the first frame, where the spot may still be taken.
 */
export type DestinationBox = "spot" | "object";

const BOX_REQUESTS: Record<DestinationBox, string> = {
  spot: "a box around its object (or handle), and one around a free spot at its destination",
  object:
    "a box around its object, and one around the whole container, cell or thing that it goes in or on. Box each where it is in this picture. For a drawer, box its front, and for a place on the table, a free spot",
};

const MAX_PLAN_STEPS = 100;

/** As in "The answer is C.", "<answer>C</answer>" and "\boxed{C}", but not "The answer is A cube". */
const STATED_LETTER = /(?:[Aa]nswer is:? |<answer>\s*|\\boxed\{)\(?([A-D])(?=[.:,)}<]|\s*$|\s*<)/g;

/** The wordings that a step may have. Only the instruction decides, since the model may not learn the task's goals. */
const formsFor = ({ instruction }: VisualObservation): string =>
  Object.values(VERBS)
    .flatMap(({ forms, offeredFor }) => (!offeredFor || offeredFor.test(instruction) ? forms : []))
    .join("\n");

/** A schema that parses with `read`, and fails where that returns undefined. */
const readBy = <In, Out>(schema: z.ZodType<In>, read: (value: In) => Out | undefined): z.ZodType<Out> =>
  schema.transform((value, context) => {
    const result = read(value);
    if (result === undefined) context.addIssue("unreadable");
    return result ?? z.NEVER;
  });

const whole = z.union([z.int().min(0), z.boolean(), z.string().regex(/^\d{1,6}$/)]).transform(Number);
const sentence = readBy(z.string(), readSubgoal);

function wordsFor({ verb, sentence, object, destination, relation, part }: Subgoal): Record<string, string> {
  const { endsHolding, grasps } = VERBS[verb];
  const place = `${(relation ?? "at").replaceAll("_", " ")} ${part ? `${part} of ` : ""}the ${destination}`;
  return {
    subgoal: sentence,
    object: endsHolding === "tool" ? grasps : object,
    destination: destination ? place : "",
  };
}

const marksOf = ({ object, destination }: Boxes): Marks => ({
  point: centreOf(object),
  box: destination ?? object,
});

const subgoalOf = ({ subgoal, object, destination }: BoxedStep): Subgoal =>
  object ? { ...subgoal, marks: marksOf({ object, destination }) } : subgoal;

const warningOf = (plan: readonly Subgoal[]): string =>
  `\nThis was tried and fails, so give something else: ${plan.map(({ sentence }) => sentence).join("; ")}`;

export type StepReader = (line: string) => Subgoal | undefined;

/** Each method gives undefined for a refusal or an unusable answer. `queries` tells which it was. */
export class Vlm {
  readonly queries: Query[] = [];
  readonly chat: Chat;
  readonly settings: VlmSettings;
  readonly #box: z.ZodType<Box>;
  readonly #readStep: StepReader | undefined;

  /** `readStep` replaces our parser for the steps of a plan without boxes. Lines that it cannot read are left out. */
  constructor(chat: Chat, settings: VlmSettings, readStep?: StepReader) {
    this.#readStep = readStep;
    this.chat = chat;
    this.settings = settings;
    this.#box = readBy(
      z.preprocess(
        (value) => (Array.isArray(value) ? value.flat() : value),
        z.array(z.number()).refine(({ length }) => length === 2 || length === 4),
      ),
      (numbers) => toBox(numbers, settings.coordinates, settings.imageSize),
    );
  }

  async #ask<T>(
    kind: QuestionKind,
    views: VisualObservation[],
    words: Record<string, string>,
    read: (reply: Reply) => Reading<T>,
  ): Promise<T | undefined> {
    const { prompts, coordinates, imageSize } = this.settings;
    const [now, start = now] = views;
    const { instruction } = now;
    const fields: Record<string, string> = { instruction, ...boxWording(coordinates, imageSize), ...words };
    const pictures: Record<string, (string | [VisualObservation, CameraName])[]> = {
      main: [[now, "main"]],
      wrist: now.lacksWrist ? [] : [[now, "wrist"]],
      start: [[start, "main"]],
      pictures: views.flatMap((view, i) => [views.length > 1 ? `Picture ${i + 1}:` : "", [view, "main"]]),
    };
    const message: Message = [];
    let prompt = "";
    const pieces = splitPrompt(prompts[kind]).flatMap((piece, i) =>
      i % 2 === 0 ? [piece] : (pictures[piece] ?? [fields[piece]]),
    );
    for (const piece of pieces) {
      prompt += typeof piece === "string" ? piece : `<${piece[1]} camera at step ${piece[0].step}>`;
      if (typeof piece !== "string") message.push(await piece[0].image(piece[1], imageSize));
      else if (typeof message.at(-1) === "string") message[message.length - 1] += piece;
      else if (piece) message.push(piece);
    }
    const reply = await this.chat(message);
    const reading = read(reply);
    const { text: answer, cut, calls, ...tokens } = reply;
    const { status } = reading;
    this.queries.push({ step: now.step, kind, prompt, answer, status, ...(cut && { cut }), ...tokens });
    return status === "answered" ? reading.value : undefined;
  }

  /** How a planning prompt asks for a step, and how one is read. A joint step brings its own boxes. */
  #step(
    view: VisualObservation,
    around: DestinationBox | undefined,
    rejected: Rejected,
  ): { words: Record<string, string>; schema: z.ZodType<BoxedStep> } {
    const warnings = rejected.map(warningOf).join("");
    if (!around) {
      const line = readBy(z.string(), this.#readStep ?? readSubgoal);
      const schema = z
        .union([line, z.object({ step: line }).transform(({ step }) => step)])
        .transform((subgoal) => ({ subgoal }));
      return { words: { forms: formsFor(view) + warnings, step: '"STEP"' }, schema };
    }
    const { box, units } = boxWording(this.settings.coordinates, this.settings.imageSize);
    const forms = `${formsFor(view)}\nWith each step, give ${BOX_REQUESTS[around]}, in ${units}.${warnings}`;
    const schema = readBy(
      z.object({ step: sentence, object: this.#box, destination: this.#box.nullish() }),
      ({ step, object, destination }): BoxedStep | undefined =>
        step.destination && !destination
          ? undefined
          : { subgoal: step, object, destination: destination ?? undefined },
    );
    return { words: { forms, step: `{"step": "STEP", "object": ${box}, "destination": ${box}}` }, schema };
  }

  async decompose(
    view: VisualObservation,
    joint = false,
    rejected: Rejected = [],
  ): Promise<Subgoal[] | undefined> {
    return (await this.steps(view, joint ? "spot" : undefined, rejected))?.map(subgoalOf);
  }

  /** A whole plan. With `around`, its steps have boxes. */
  steps(
    view: VisualObservation,
    around?: DestinationBox,
    rejected: Rejected = [],
  ): Promise<BoxedStep[] | undefined> {
    const { words, schema } = this.#step(view, around, rejected);
    const isReadable = (line: unknown): boolean => schema.safeParse(line).success;
    const steps = z.preprocess(
      (lines) => (this.#readStep && Array.isArray(lines) ? lines.filter(isReadable) : lines),
      z.array(schema).min(1).max(MAX_PLAN_STEPS),
    );
    // A list with a line that cannot be read is not used, since the plan would lack that step.
    const listed = (text: string): BoxedStep[] | undefined => {
      const lines = text.split("\n").filter((line) => line.trim());
      const items = lines.filter((line) => /^\s*(\d+[.)]|-) /.test(line));
      return steps.safeParse(items.length > 0 ? items : lines).data;
    };
    return this.#ask("decomposition", [view], words, (reply) => readReply(reply, steps, listed));
  }

  /** Null if the model holds the task to be done. */
  next(view: VisualObservation, joint = false, rejected: Rejected = []): Promise<Subgoal | null | undefined> {
    const { words, schema: boxed } = this.#step(view, joint ? "spot" : undefined, rejected);
    const schema = boxed.transform(subgoalOf);
    const answer = z.object({ next: schema.nullable() }).transform(({ next }) => next);
    return this.#ask("next-subgoal", [view], words, (reply) =>
      readReply(reply, answer, (text) => schema.safeParse(text).data),
    );
  }

  count(view: VisualObservation, subgoal: Subgoal): Promise<number | undefined> {
    const plain = (text: string): number | undefined => {
      const word = bareAnswer(text, "yes|no|\\d{1,6}");
      return word === undefined ? undefined : Number({ yes: 1, no: 0 }[word] ?? word);
    };
    const answer = z.object({ count: whole }).transform(({ count }) => count);
    return this.#ask("verification", [view], wordsFor(subgoal), (reply) => readReply(reply, answer, plain));
  }

  async proceeds(
    start: VisualObservation,
    now: VisualObservation,
    subgoal: Subgoal,
  ): Promise<boolean | undefined> {
    const plain = (text: string): string | undefined => bareAnswer(text, "continue|proceed");
    const answer = readBy(z.object({ decision: z.string() }), ({ decision }) => plain(decision));
    const decision = await this.#ask("proceed", [now, start], wordsFor(subgoal), (reply) =>
      readReply(reply, answer, plain),
    );
    return decision === undefined ? undefined : decision === "proceed";
  }

  /** One of four options, about one picture or several. */
  choose(
    views: VisualObservation[],
    question: string,
    options: readonly string[],
  ): Promise<Letter | undefined> {
    const plain = (text: string): Letter | undefined => {
      const stated = [...text.matchAll(STATED_LETTER)].at(-1)?.[1].toLowerCase();
      const word = bareAnswer(text.replace(/\(?\b([A-D])\)$/, "$1"), "[a-d]") ?? stated;
      return LETTERS.find((letter) => letter.toLowerCase() === word);
    };
    const answer = readBy(z.object({ answer: z.string() }), ({ answer }) => plain(answer.trim()));
    const listed = options.map((option, i) => `${LETTERS[i]}. ${option}`).join("\n");
    return this.#ask("causal", views, { question, options: listed }, (reply) =>
      readReply(reply, answer, plain),
    );
  }

  async locate(view: VisualObservation, subgoal: Subgoal): Promise<Marks | undefined> {
    const boxes = await this.boxes(view, subgoal, "spot");
    return boxes && marksOf(boxes);
  }

  /** Asks one question for the object's box, and one for the destination's. */
  async boxes(view: VisualObservation, subgoal: Subgoal, around: DestinationBox): Promise<Boxes | undefined> {
    // A named place goes before any other list of numbers, such as the "[0, 1000]" of a remark on units.
    const named = readBy(z.record(z.string(), z.unknown()), (fields) =>
      Object.entries(fields).find(([key]) => /box|point/i.test(key)),
    );
    const read = (reply: Reply): Reading<Box> => {
      const entry = readReply(reply, named);
      if (entry.status !== "answered")
        return readReply(reply, this.#box, (text) => this.#box.safeParse(taggedPoint(text)).data);
      const { data } = this.#box.safeParse(entry.value[1]);
      return data ? { status: "answered", value: data } : { status: "unusable" };
    };
    const find = (kind: QuestionKind): Promise<Box | undefined> =>
      this.#ask(kind, [view], wordsFor(subgoal), read);
    const object = await find("object");
    if (!object || !subgoal.destination) return object && { object };
    const destination = await find(around === "spot" ? "destination" : "whole-destination");
    return destination && { object, destination };
  }
}
