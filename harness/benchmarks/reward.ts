// The offline checks as a reward function, for reinforcement learning.
import type { VisualObservation } from "../../policies/parts.ts";
import { DEFAULT_COORDINATES } from "../../policies/vlm/coordinates.ts";
import { readPrompts } from "../../policies/vlm/prompts.ts";
import { Vlm } from "../../policies/vlm/questions.ts";
import { InputError } from "../../sim/errors.ts";
import { unpackKey } from "./datasets/keys.ts";
import { judgePlan } from "./plans/judge.ts";
import { actionsOf } from "./plans/score.ts";

/** What a plan that fails earns for having every action of the reference, and no more than it. */
const PARTIAL_CREDIT = 0.5;

const BLANK: VisualObservation = {
  step: 0,
  instruction: "",
  image: async () => ({ width: 0, height: 0, data: new Uint8Array() }),
};
let prompts: ReturnType<typeof readPrompts> | undefined;

/**
 * From 0 to 1, for a model's whole `completion` of a chat example, given that example's `key`. The text is read as
 * `score` reads it, and what cannot be read earns 0.
 */
export async function reward(key: string, completion: string): Promise<number> {
  if (typeof completion !== "string")
    throw new InputError("reward takes the text of a completion, and not a list of messages");
  const truth = unpackKey(key);
  const { coordinates = DEFAULT_COORDINATES, side: imageSize = 1 } =
    truth.kind === "grounded-plans" ? truth : {};
  prompts ??= readPrompts();
  const vlm = new Vlm(async () => ({ text: completion, inputTokens: 0, outputTokens: 0 }), {
    prompts,
    coordinates,
    imageSize,
  });
  switch (truth.kind) {
    case "causal":
      return Number((await vlm.choose([BLANK], "", [])) === truth.answer);
    case "verification": {
      const count = await vlm.count(BLANK, { verb: "put", object: "", sentence: "" });
      return Number(count !== undefined && count >= truth.needed === truth.label);
    }
    case "grounded-plans": {
      const actions = actionsOf((await vlm.steps(BLANK, "object")) ?? []);
      const { success, recalled } = judgePlan(truth, actions);
      // Recall alone would pay in full for taking everything everywhere.
      return success ? 1 : (PARTIAL_CREDIT * recalled) / Math.max(truth.reference.length, actions.length);
    }
  }
}
