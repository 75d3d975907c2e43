// Collects a policy's answers at moments of a scripted episode.

import type { Directive, Policy } from "../../../policies/parts.ts";
import type { Listener } from "../../../policies/remote/policy.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { AgentFault, InfrastructureError } from "../../../sim/errors.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { ActionSpace } from "../../../sim/robot/action-spaces.ts";
import type { RobotState } from "../../../sim/spec.ts";
import { type Answer, ask, type Sent } from "./ask.ts";
import { alongScripted, type ProbeInput } from "./moments.ts";
import { VARIANTS, type Variant } from "./variants.ts";

/** Variants cost four more calls each, and a large model takes seconds for one. */
const VARIED_EVERY = 3;
/** Near a grasp or a release, policies may fairly differ on the gripper. */
const STEADY_SECONDS = 0.2;

export interface Sample extends Answer {
  step: number;
  robot: RobotState;
  variants: Partial<Record<Variant, Answer>>;
  /** The scripted policy's gripper command, if it was the same for a while before and after. */
  dueGripper?: number;
  /** Where the scripted policy moved the hand. */
  dueShift?: readonly number[];
}

export interface Sampling {
  actionSpace: ActionSpace;
  samples: Sample[];
  /** At the start, and with the object in hand. */
  shown: { step: number; sent: Sent[] }[];
  /** Why the policy or its server could not go on, if it could not. */
  fault: string | null;
}

/** `shownOf` takes from the scripted policy's directive what the probed one would not get in a run. Each sample has its moment. */
export async function samplePolicy(
  simulation: Simulation,
  renderer: Renderer,
  newPolicy: (listener?: Listener) => Policy,
  shownOf: (directive: Directive) => Directive | undefined,
): Promise<{ sampling: Sampling; moments: ProbeInput[] }> {
  const sampling: Sampling = { actionSpace: newPolicy().actionSpace, samples: [], shown: [], fault: null };
  const { samples, shown } = sampling;
  const moments: ProbeInput[] = [];
  const due = await alongScripted(simulation, renderer, async ({ observation, directive }) => {
    if (sampling.fault !== null) return;
    const { step, robot } = observation;
    const moment = { observation, directive: directive && shownOf(directive) };
    const sent: Sent[] = [];
    if (shown.length === 0 || (shown.length === 1 && robot.grasping)) shown.push({ step, sent });
    try {
      const sample: Sample = { ...(await ask(newPolicy, moment, sent)), step, robot, variants: {} };
      for (const name of samples.length % VARIED_EVERY === 0 ? (Object.keys(VARIANTS) as Variant[]) : []) {
        const varied = VARIANTS[name](moment);
        if (varied) sample.variants[name] = await ask(newPolicy, varied);
      }
      samples.push(sample);
      moments.push(moment);
    } catch (thrown) {
      if (!(thrown instanceof AgentFault || thrown instanceof InfrastructureError)) throw thrown;
      sampling.fault = thrown.message;
    }
  });
  const margin = Math.ceil(STEADY_SECONDS * simulation.world.controlHz);
  for (const sample of samples) {
    sample.dueShift = due[sample.step].slice(0, 3);
    const around = new Set(
      due
        .slice(Math.max(0, sample.step - margin), sample.step + margin + 1)
        .map((action) => Math.sign(action[6])),
    );
    if (around.size === 1) [sample.dueGripper] = around;
  }
  return { sampling, moments };
}
