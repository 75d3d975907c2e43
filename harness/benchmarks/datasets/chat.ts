// Rows as chat examples. The user's turn is exactly the message that `score` sends, and the assistant's is a right answer to it.
import type { VisualObservation } from "../../../policies/parts.ts";
import { readSubtasks } from "../../../policies/subgoal-text.ts";
import { countNeeded } from "../../../policies/switching/tracking.ts";
import { fromBox } from "../../../policies/vlm/coordinates.ts";
import { type Letter, type Message, Vlm, type VlmSettings } from "../../../policies/vlm/questions.ts";
import type { Image } from "../../../sim/camera.ts";
import { type CHAT, type CONFIGS, IMPLICIT } from "./columns.ts";
import { type Key, packKey, unpackKey } from "./keys.ts";
import type { Row } from "./parquet.ts";

export type ChatSource = "subtask_states" | "grounded_plans" | "causal";
type Example = Row<typeof CHAT>;

interface Exchange {
  id: unknown;
  ask(vlm: Vlm): Promise<unknown>;
  answer: string;
  key: Key;
}

/** The prompt only passes a picture along, so its PNG file can stand in for its pixels. */
const observationOf = (instruction: unknown, main: unknown, wrist?: unknown): VisualObservation => ({
  step: 0,
  instruction: String(instruction),
  image: async (camera) => ({ data: camera === "main" ? main : wrist }) as Image,
});

function verification(row: Row<typeof CONFIGS.subtask_states>): Exchange[] {
  const [subtasks, achieved, index] = [
    row.subtasks as string[],
    row.achieved as boolean[],
    row.query_idx as number,
  ];
  const plan = readSubtasks(subtasks);
  const needed = countNeeded(plan, index);
  const done = subtasks.filter((sentence, i) => sentence === subtasks[index] && achieved[i]).length;
  // A pour is one line, however many beans it asks for.
  const count = done * (plan[index].least ?? 1);
  return [
    {
      id: row.id,
      ask: (vlm) => vlm.count(observationOf(row.instruction, row.image_main, row.image_wrist), plan[index]),
      answer: JSON.stringify({ count }),
      key: { kind: "verification", label: achieved[index], needed },
    },
  ];
}

function plans(row: Row<typeof CONFIGS.grounded_plans>, { coordinates, imageSize }: VlmSettings): Exchange[] {
  const key = unpackKey(row.key as string) as Key & { kind: "grounded-plans" };
  const boxes = key.reference.map(({ box }) => fromBox(box, coordinates, imageSize));
  const steps = key.reference
    .flatMap(({ verb }, i) =>
      verb === "place"
        ? []
        : [{ object: boxes[i], destination: verb === "grasp" ? boxes[i + 1] : undefined }],
    )
    .map((boxed, i) => ({ step: (row.subtasks as string[])[i], ...boxed }));
  const styles = [
    [row.id, row.instruction],
    ...(row.implicit_instruction ? [[`${row.id}${IMPLICIT}`, row.implicit_instruction]] : []),
  ];
  return styles.map(([id, instruction]) => ({
    id,
    ask: (vlm) => vlm.steps(observationOf(instruction, row.image_main), "object"),
    answer: JSON.stringify({ steps }),
    key: { ...key, coordinates },
  }));
}

const causal = (row: Row<typeof CONFIGS.causal>): Exchange[] => [
  {
    id: row.id,
    ask: (vlm) =>
      vlm.choose(
        (row.images as unknown[]).map((file) => observationOf("", file)),
        row.question as string,
        row.options as string[],
      ),
    answer: `${row.reasoning}\n${JSON.stringify({ answer: row.answer })}`,
    key: { kind: "causal", answer: row.answer as Letter },
  },
];

const EXCHANGES = { subtask_states: verification, grounded_plans: plans, causal };

/** One example for a row. A plan gives two if it also has an implicit instruction. */
export async function chatExamples(source: ChatSource, row: Row, settings: VlmSettings): Promise<Example[]> {
  const examples: Example[] = [];
  for (const { id, ask, answer, key } of EXCHANGES[source](row as never, settings)) {
    let sent: Message = [];
    await ask(
      new Vlm(async (message) => {
        if (Array.isArray(message)) sent = message;
        return { text: "", inputTokens: 0, outputTokens: 0 };
      }, settings),
    );
    const content = sent.map((piece) =>
      typeof piece === "string" ? { type: "text", text: piece } : { type: "image" },
    );
    examples.push({
      id,
      scene: row.scene,
      messages: [
        { role: "user", content },
        { role: "assistant", content: [{ type: "text", text: answer }] },
      ],
      images: sent.flatMap((piece) => (typeof piece === "string" ? [] : [piece.data])),
      key: packKey(key),
    });
  }
  return examples;
}
