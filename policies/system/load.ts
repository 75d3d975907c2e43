// Builds a system's agents from its spec.
import { randomStream } from "../../scenes/random.ts";
import type { Simulation } from "../../scenes/simulation.ts";
import { InputError } from "../../sim/errors.ts";
import { type Agent, createAgent } from "../agent.ts";
import { type EpisodeAgent, loadAgent } from "../agents/load.ts";
import { createOracles, type Oracles } from "../oracle/index.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { Policy, Verifier } from "../parts.ts";
import type { Vlm } from "../vlm/questions.ts";
import { type PartContext, type Parts, rowOf } from "./part-table.ts";
import { activeRoles, isModel, type Role, type SystemSpec } from "./spec.ts";
import { loadModule, type UserModule } from "./user-module.ts";

/** Parts whose ONNX sessions and connections the caller owns. */
export interface Services {
  /** If the spec names an ONNX model or a policy server. */
  policy?: Policy;
  vlm?: Vlm;
}

/** Each call makes a new agent, or policy, for one episode. */
export interface System {
  agent(simulation: Simulation, services?: Services): Agent;
  policy(simulation: Simulation, services?: Services): Policy;
  /** The parts that direct a policy, for a caller that has the policy itself. Nothing if there is no planner. */
  orchestrator(simulation: Simulation): Orchestrator | undefined;
  /** Only if the system is an agent that drives the arm itself. It then has neither of the others. */
  armAgent?(simulation: Simulation, services?: Services): EpisodeAgent;
}

function given<T>(service: T | undefined): T {
  if (!service) throw new Error("the system needs a service that it was not given");
  return service;
}

async function modelVerifier(path: string, { prompt }: SystemSpec): Promise<Verifier> {
  const verifier = await (await import("../onnx/verifier.ts")).openVerifier(path);
  if (verifier.needsMarks && prompt === "blank")
    throw new InputError(
      `${path} judges a subgoal by its marks, and a blank prompt has none. Give --prompt marks, or another --verifier`,
    );
  return verifier;
}

export async function loadSystem(spec: SystemSpec): Promise<System> {
  const modules: Partial<Record<Role, UserModule>> = {};
  let onnxVerifier: Verifier | undefined;
  for (const role of activeRoles(spec)) {
    const { type, path } = spec[role];
    if (type === "module" && path) modules[role] = await loadModule(role, path);
    if (role === "verifier" && isModel(spec[role]) && path) onnxVerifier = await modelVerifier(path, spec);
  }

  const seesForItself = activeRoles(spec).some(
    (role) => (role === "planner" || role === "grounding") && spec[role].type === "learned",
  );
  const learned = seesForItself ? await (await import("../learned/index.ts")).openLearnedParts() : undefined;

  const makerFor = ({ scene, world }: Simulation, oracles: Oracles, services: Services = {}) =>
    function make<Filled extends Role>(role: Filled): Parts[Filled] {
      const row = given(rowOf(role, spec[role].type));
      const context: PartContext = {
        spec,
        episode: { random: randomStream(scene.task, scene.seed, role), controlHz: world.controlHz },
        module: () => given<UserModule>(modules[role]),
        vlm: () => given(services.vlm),
        openedPolicy: () => given(services.policy),
        openedVerifier: () => given(onnxVerifier),
        learned: () => given(learned),
        verifier: () => make("verifier"),
      };
      return row.readsTrueState ? row.make(context, oracles) : row.make(context);
    };
  function orchestratorOf(make: ReturnType<typeof makerFor>, oracles: Oracles): Orchestrator | undefined {
    const planner = make("planner");
    if (!planner) return undefined;
    return new Orchestrator({
      planner: spec.lookAhead ? oracles.lookAhead(planner) : planner,
      grounding: spec.prompt === "blank" ? undefined : make("grounding"),
      switching: make("switching"),
    });
  }
  const makeAgent = spec.policy.type === "agent" ? await loadAgent(spec.policy) : undefined;
  return {
    armAgent:
      makeAgent &&
      (({ scene, world }, services = {}) =>
        makeAgent({
          episode: { random: randomStream(scene.task, scene.seed, "agent"), controlHz: world.controlHz },
          vlm: () => given(services.vlm),
        })),
    policy: (simulation, services) => makerFor(simulation, createOracles(simulation), services)("policy"),
    agent(simulation, services) {
      const oracles = createOracles(simulation);
      const make = makerFor(simulation, oracles, services);
      return createAgent(make("policy"), orchestratorOf(make, oracles));
    },
    orchestrator(simulation) {
      const oracles = createOracles(simulation);
      return orchestratorOf(makerFor(simulation, oracles), oracles);
    },
  };
}
