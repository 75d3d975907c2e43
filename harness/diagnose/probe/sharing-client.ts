import { withDirective } from "../../../policies/agent.ts";
import type { Policy } from "../../../policies/parts.ts";
import type { Listener } from "../../../policies/remote/policy.ts";
import { minus, norm } from "./dependence.ts";
import type { Sample } from "./sample.ts";
import type { ProbeInput } from "./scripted-episode.ts";
import type { Client } from "./sharing.ts";

/** A client for `testSharing`. Its two inputs are the first sample's, and the one whose answer differed most from it. */
export function clientOf(
  newPolicy: (listener: Listener) => Policy,
  samples: readonly Sample[],
  inputs: readonly ProbeInput[],
): Client {
  const distances = samples.map(({ raw }) => norm(minus(raw.flat(), samples[0].raw.flat())));
  const two = [inputs[0], inputs[distances.lastIndexOf(Math.max(...distances))]];
  let answer: number[] = [];
  const policy = newPolicy({
    sent: () => undefined,
    received(_, { values }) {
      answer = values;
    },
  });
  return {
    async ask(input) {
      await policy.act(withDirective(two[input].observation, two[input].directive));
      return answer;
    },
    close: () => policy.close?.(),
  };
}
