import type { Observation } from "../scenes/observation.ts";
import { AgentFault, InputError } from "../sim/errors.ts";
import { type Action, type ActionSpace, actionFault } from "../sim/robot/action-spaces.ts";
import { ROBOTS } from "../sim/robot/built-in.ts";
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

/** Joint actions that fit another robot are a mistake in the run's setup, which must not count as the policy's failure. */
function checkRobot(space: ActionSpace, jointCount: number, action: Action): void {
  const meant = Object.values(ROBOTS).find(({ links }) => links.length === action.length - 1);
  if (meant && space.startsWith("joint_") && meant.links.length !== jointCount)
    throw new InputError(
      `this robot's ${space} action has ${jointCount + 1} numbers, with the gripper's, but the policy gave ${action.length}, as for the ${meant.name}. Choose its robot with --setup`,
    );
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
      checkRobot(policy.actionSpace, observation.robot.joints.length, action);
      const fault = actionFault(policy.actionSpace, observation.robot.joints.length, action);
      if (fault) throw new AgentFault(fault);
      return { action, directive };
    },
  };
}
