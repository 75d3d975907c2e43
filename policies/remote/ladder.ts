// LADDER's protocol: a list of observations, one for each environment, and a chunk of poses back for each.
import { z } from "zod";
import { messageOf } from "../../sim/errors.ts";
import { numbersAt } from "./answer.ts";
import type { Connection } from "./connection.ts";
import type { Conversation, ConversationSettings, Fields } from "./conversation.ts";
import { encode, Tensor } from "./msgpack.ts";

const MATRIX_SIZE = 16;
const answer = z.object({ actions: z.tuple([z.record(z.string(), z.unknown())]) });
const refusal = z.object({ error: z.string() });

/** Each pose, followed by its gripper command. As in LADDER, one command can stand for all. */
function joined(action: Fields): Tensor {
  const { values: poses } = numbersAt(
    action,
    "pose",
    ({ shape, values }) =>
      (values.length === 0 || !(shape.slice(-2).join() === "4,4" || shape.at(-1) === MATRIX_SIZE)) &&
      "LADDER's is [4, 4] or [steps, 4, 4]",
  );
  const steps = poses.length / MATRIX_SIZE;
  const { values: commands } = numbersAt(
    action,
    "gripper",
    ({ values }) =>
      ![1, steps].includes(values.length) && `it needs one number, or one for each of ${steps} poses`,
  );
  const rows = Array.from({ length: steps }, (_, i) => [
    ...poses.slice(i * MATRIX_SIZE, (i + 1) * MATRIX_SIZE),
    commands[i] ?? commands[0],
  ]);
  return new Tensor(Float32Array.from(rows.flat()), [steps, MATRIX_SIZE + 1]);
}

export function ladder(
  connection: Connection,
  { timeout, firstEnv = 0 }: ConversationSettings,
): Conversation {
  let first = true;
  return {
    // It has no message but the request, and an empty one could end a server that stacks its observations.
    greet: async () => ({}),
    async infer({ images, others }, step) {
      const { gripper } = others;
      const observation = {
        ...others,
        ...(gripper instanceof Tensor &&
          gripper.data.length === 1 && { gripper: new Tensor(gripper.data, []) }),
        images,
        robot: "franka",
        env: firstEnv + connection.index,
        first,
        step,
      };
      first = false;
      connection.send(encode({ observations: [observation] }, "msgpack-numpy"));
      const reply = await connection.receive(timeout);
      const { data } = answer.safeParse(reply);
      if (!data)
        throw connection.failure(
          refusal.safeParse(reply).data?.error ??
            'its answer is not LADDER\'s: {"actions": [one for each observation]}',
        );
      try {
        return { actions: joined(data.actions[0]) };
      } catch (thrown) {
        throw connection.failure(messageOf(thrown));
      }
    },
  };
}
