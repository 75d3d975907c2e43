// Collects a policy's answers to observations from a scripted episode.

import type { Directive, Policy } from "../../../policies/parts.ts";
import type { Listener } from "../../../policies/remote/policy.ts";
import type { Simulation } from "../../../scenes/simulation.ts";
import { AgentFault, InfrastructureError } from "../../../sim/errors.ts";
import type { Renderer } from "../../../sim/render/renderer.ts";
import type { ActionSpace } from "../../../sim/robot/action-spaces.ts";
import type { RobotState } from "../../../sim/spec.ts";
import { type Answer, ask, type Sent } from "./ask.ts";
import { type ProbeInput, runScripted } from "./scripted-episode.ts";
import { VARIANTS, type Variant } from "./variants.ts";

/** Only every third sample gets variants: they cost four more calls, and a large model takes seconds per call. */
const VARIED_EVERY = 3;
/** Within this time of a grasp or release, a good policy may disagree with the scripted gripper command. */
const STEADY_SECONDS = 0.2;

export interface Sample extends Answer {
  step: number;
  robot: RobotState;
  variants: Partial<Record<Variant, Answer>>;
  /** The scripted policy's gripper command, if it was the same for a while before and after. */
  scriptedGripper?: number;
  /** The scripted policy's displacement of the hand at this step. */
  scriptedShift?: readonly number[];
}

export interface Sampling {
  actionSpace: ActionSpace;
  samples: Sample[];
  /** The inputs that were sent at the first step, and at the first sample with an object in the hand. */
  shown: { step: number; sent: Sent[] }[];
  /** Why the policy or its server could not go on, if it could not. */
  fault: string | null;
}

/** `shownOf` removes from a directive what the probed policy would not get in a run. Returns one input per sample. */
export async function samplePolicy(
  simulation: Simulation,
  renderer: Renderer,
  newPolicy: (listener?: Listener) => Policy,
  shownOf: (directive: Directive) => Directive | undefined,
): Promise<{ sampling: Sampling; inputs: ProbeInput[] }> {
  const sampling: Sampling = { actionSpace: newPolicy().actionSpace, samples: [], shown: [], fault: null };
  const { samples, shown } = sampling;
  const inputs: ProbeInput[] = [];
  const scripted = await runScripted(simulation, renderer, async ({ observation, directive }) => {
    if (sampling.fault !== null) return;
    const { step, robot } = observation;
    const input = { observation, directive: directive && shownOf(directive) };
    const sent: Sent[] = [];
    if (shown.length === 0 || (shown.length === 1 && robot.grasping)) shown.push({ step, sent });
    try {
      const sample: Sample = { ...(await ask(newPolicy, input, sent)), step, robot, variants: {} };
      for (const name of samples.length % VARIED_EVERY === 0 ? (Object.keys(VARIANTS) as Variant[]) : []) {
        const varied = VARIANTS[name](input);
        if (varied) sample.variants[name] = await ask(newPolicy, varied);
      }
      samples.push(sample);
      inputs.push(input);
    } catch (thrown) {
      if (!(thrown instanceof AgentFault || thrown instanceof InfrastructureError)) throw thrown;
      sampling.fault = thrown.message;
    }
  });
  const margin = Math.ceil(STEADY_SECONDS * simulation.world.controlHz);
  for (const sample of samples) {
    sample.scriptedShift = scripted[sample.step].slice(0, 3);
    const around = new Set(
      scripted
        .slice(Math.max(0, sample.step - margin), sample.step + margin + 1)
        .map((action) => Math.sign(action[6])),
    );
    if (around.size === 1) [sample.scriptedGripper] = around;
  }
  return { sampling, inputs };
}
