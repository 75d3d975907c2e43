import type { Observation } from "../scenes/observation.ts";
import { AgentFault } from "../sim/errors.ts";
import { type Action, type ActionSpace, actionFault } from "../sim/robot/action-spaces.ts";
import type { Directive, Policy, PolicyObservation } from "./parts.ts";
import { drawPrompt } from "./prompt.ts";

export interface Decision {
  action: Action;
  directive?: Directive;
}

/** Acts in one episode, a step at a time. */
export interface Agent {
  actionSpace: ActionSpace;
  step(observation: Observation): Promise<Decision>;
  close(): void;
}

/** Gives the directive for each step: the same object for as long as nothing changes. */
export interface DirectiveSource {
  direct(observation: Observation): Promise<Directive | undefined>;
}

export function withDirective(observation: Observation, directive: Directive | undefined): PolicyObservation {
  return {
    ...observation,
    directive,
    async prompt(size) {
      const image = await observation.image("main", size);
      if (directive?.marks) drawPrompt(image, directive.marks, directive.phase);
      return image;
    },
  };
}

/** Executes a policy's action chunks. A new directive drops the rest of the chunk. */
export function createAgent(policy: Policy, source?: DirectiveSource): Agent {
  let queue: Action[] = [];
  let current: Directive | undefined;
  return {
    actionSpace: policy.actionSpace,
    close: () => policy.close?.(),
    async step(observation) {
      const directive = await source?.direct(observation);
      if (directive !== current || queue.length === 0)
        queue = [...(await policy.act(withDirective(observation, directive)))];
      current = directive;
      const action = queue.shift();
      if (!action) throw new AgentFault("the policy returned no action");
      const fault = actionFault(policy.actionSpace, observation.robot.joints.length, action);
      if (fault) throw new AgentFault(fault);
      return { action, directive };
    },
  };
}
