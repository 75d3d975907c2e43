// Connects the test for shared state to a server.
import { withDirective } from "../../../policies/agent.ts";
import type { Policy } from "../../../policies/parts.ts";
import type { Listener } from "../../../policies/remote/policy.ts";
import { minus, norm } from "./dependence.ts";
import type { ProbeInput } from "./moments.ts";
import type { Sample } from "./sample.ts";
import type { Client } from "./sharing.ts";

/** It asks about the first moment, and about the one whose answer was most unlike that. `moments` are the samples'. */
export function clientOf(
  newPolicy: (listener: Listener) => Policy,
  samples: readonly Sample[],
  moments: readonly ProbeInput[],
): Client {
  const distances = samples.map(({ raw }) => norm(minus(raw.flat(), samples[0].raw.flat())));
  const two = [moments[0], moments[distances.lastIndexOf(Math.max(...distances))]];
  let answer: number[] = [];
  const policy = newPolicy({
    sent: () => undefined,
    received(_, { values }) {
      answer = values;
    },
  });
  return {
    async ask(moment) {
      await policy.act(withDirective(two[moment].observation, two[moment].directive));
      return answer;
    },
    close: () => policy.close?.(),
  };
}
