// GR00T's protocol, from N1.6 on: each request names an endpoint.
import { z } from "zod";
import type { Connection } from "./connection.ts";
import { type Conversation, type ConversationSettings, type Fields, fields } from "./conversation.ts";
import { type Modalities, mismatches, modalitiesSchema } from "./gr00t-modalities.ts";
import { type ArrayFormat, encode, Tensor } from "./msgpack.ts";

type Arrays = Record<string, Tensor>;

const refusal = z.object({ error: z.string() });
const actionAndInfo = z.tuple([fields, z.unknown()]);

/** Returns a function that adds a step's arrays, and gives each with a batch axis and a time axis over `offsets`. */
function history(offsets: readonly number[] = [0]): (step: number, arrays: Arrays) => Arrays {
  let kept: { step: number; arrays: Arrays }[] = [];
  // As in GR00T's own client, the first frame stands for the steps before the episode.
  const latestBy = (step: number): number =>
    Math.max(0, kept.map((each) => each.step <= step).lastIndexOf(true));
  return (step, arrays) => {
    kept.push({ step, arrays });
    kept = kept.slice(latestBy(step + Math.min(...offsets)));
    const frames = offsets.map((offset) => kept[latestBy(step + offset)].arrays);
    return Object.fromEntries(
      Object.entries(arrays).map(([key, { data, shape }]) => {
        const stacked = new (data instanceof Uint8Array ? Uint8Array : Float32Array)(
          frames.length * data.length,
        );
        for (const [i, frame] of frames.entries()) stacked.set(frame[key].data, i * data.length);
        return [key, new Tensor(stacked, [1, frames.length, ...shape])];
      }),
    );
  };
}

const prefixed = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).map(([key, array]) => [`${prefix}.${key}`, array]));

export function gr00t(connection: Connection, { timeout, preset }: ConversationSettings): Conversation {
  let format: ArrayFormat = "msgpack-numpy";
  let modalities: Modalities = {};
  let histories = { video: history(), state: history() };
  const call = async (endpoint: string, data?: Fields): Promise<unknown> => {
    const { key } = connection;
    connection.send(encode({ endpoint, ...(data && { data }), ...(key && { api_token: key }) }, format));
    const reply = await connection.receive(timeout);
    const error = refusal.safeParse(reply).data?.error;
    if (error === undefined) return reply;
    throw connection.failure(
      error.startsWith("Unauthorized") ? connection.withKeyAdvice(error) : `${endpoint}: ${error}`,
    );
  };
  return {
    async greet() {
      const { data: greeting } = fields.safeParse(await call("get_modality_config"));
      const { data } = modalitiesSchema.safeParse(greeting);
      if (!greeting || !data)
        throw connection.failure("it does not speak the protocol of GR00T N1.6 or later");
      modalities = data;
      histories = { video: history(data.video?.offsets), state: history(data.state?.offsets) };
      // The releases that send arrays as .npy files mark their configuration so.
      if (Object.values(greeting).some((config) => Object(config).__ModalityConfig_class__)) format = "npy";
      return greeting;
    },
    disagreements: () => mismatches(modalities, preset),
    async start() {
      await call("reset", { options: null });
    },
    async infer({ images, others }, step) {
      const read = Object.entries(others).filter(
        (entry): entry is [string, Tensor] =>
          entry[1] instanceof Tensor && (modalities.state?.keys.includes(entry[0]) ?? true),
      );
      const [video, state] = [histories.video(step, images), histories.state(step, Object.fromEntries(read))];
      const { text } = preset;
      // A server with --use-sim-policy-wrapper takes flat keys, and does not say so. Each kind ignores the other's.
      const observation = {
        ...prefixed("video", video),
        ...prefixed("state", state),
        ...(text && { [text]: [others[text]] }),
        video,
        state,
        language: text ? { [text]: [[others[text]]] } : {},
      };
      const { data } = actionAndInfo.safeParse(await call("get_action", { observation, options: null }));
      if (!data) throw connection.failure("its answer is not GR00T's: [action, info]");
      return Object.fromEntries(
        Object.entries(data[0]).map(([key, part]) => [key.replace(/^action\./, ""), part]),
      );
    },
  };
}
