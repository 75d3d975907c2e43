// Every planner, grounding, switching rule, verifier and policy that a run can have: its name, whether it reads true
// state, and how it is made. Only a row that says that it reads true state is handed the oracles.
import { createAgent } from "../agent.ts";
import { idlePolicy, randomPolicy } from "../baselines.ts";
import type { LearnedParts } from "../learned/index.ts";
import type { Oracles } from "../oracle/index.ts";
import { sloppyPlanner } from "../oracle/sloppy.ts";
import { Orchestrator } from "../orchestrator.ts";
import type { Grounding, Planner, Policy, Switching, Verifier } from "../parts.ts";
import { clockSwitching, gripperSwitching } from "../switching/blind.ts";
import { afterGripperChange, onRise, orAfterTouch } from "../switching/cues.ts";
import { eventSwitching, type Judge, verifierJudge } from "../switching/event.ts";
import { withLifts } from "../switching/lifts.ts";
import { TRACKING, VERIFYING, verifyingSwitching } from "../switching/verifying.ts";
import {
  decomposingPlanner,
  jointGrounding,
  stepwisePlanner,
  vlmGrounding,
  vlmJudge,
  vlmVerifier,
} from "../vlm/parts.ts";
import type { Vlm } from "../vlm/questions.ts";
import {
  type EpisodeContext,
  type UserModule,
  userGrounding,
  userPlanner,
  userPolicy,
  userSwitching,
  userVerifier,
} from "./user-module.ts";

/** What each role is filled with. A verifier is no part of its own: it serves the switching rule, in either of two ways. */
export interface Parts {
  planner: Planner | undefined;
  grounding: Grounding;
  switching: Switching | undefined;
  policy: Policy;
  verifier: { verifier: Verifier; judge: Judge };
}

/** What a row can make its part from, for one episode. Each function throws if the run has no such object. */
export interface PartContext {
  spec: { planner: { type: string }; grounding: { type: string }; prompt: string; clockSteps: number };
  episode: EpisodeContext;
  /** The user's module for this role. */
  module(): UserModule;
  vlm(): Vlm;
  /** The ONNX model or the server that the run has opened as its policy. */
  openedPolicy(): Policy;
  openedVerifier(): Verifier;
  learned(): LearnedParts;
  verifier(): Parts["verifier"];
}

export type Row<Part> = { asksVlm?: true; asksVerifier?: true } & (
  | { readsTrueState: true; make(context: PartContext, oracles: Oracles): Part }
  | { readsTrueState?: undefined; make(context: PartContext): Part }
);

const oracle = <Part>(make: (oracles: Oracles, context: PartContext) => Part): Row<Part> => ({
  readsTrueState: true,
  make: (context, oracles) => make(oracles, context),
});

const plain = <Part>(
  make: (context: PartContext) => Part,
  asks?: Pick<Row<Part>, "asksVlm" | "asksVerifier">,
): Row<Part> => ({ ...asks, make });

const VLM = { asksVlm: true } as const;
const VERIFIER = { asksVerifier: true } as const;

/** A rule that waits for the gripper or the hand. */
const handRule = (make: (context: PartContext) => Switching, asks?: typeof VERIFIER): Row<Switching> =>
  plain((context) => withLifts(make(context), context.episode.controlHz), asks);

const plansWithMarks = ({ grounding, prompt }: PartContext["spec"]): boolean =>
  grounding.type === "joint" && prompt !== "blank";
const withJudge = (verifier: Verifier): Parts["verifier"] => ({ verifier, judge: verifierJudge(verifier) });

/** With no planner to hand it subgoals, `scripted` works through the task's goals by itself. */
function selfDirected(oracles: Oracles): Policy {
  const agent = createAgent(oracles.policy, new Orchestrator(oracles));
  return {
    actionSpace: agent.actionSpace,
    act: async (observation) => [(await agent.step(observation)).action],
  };
}

const openedPolicy = plain((context) => context.openedPolicy());
const openedVerifier = plain((context) => withJudge(context.openedVerifier()));

/** The rows `module`, `onnx` and `server` are chosen by a file or an address, and the others by name. */
export const PART_TABLE = {
  planner: {
    learned: plain(({ learned }) => learned().planner),
    oracle: oracle(({ planner }) => planner),
    none: plain(() => undefined),
    vlm: plain(({ vlm, spec }) => decomposingPlanner(vlm(), plansWithMarks(spec)), VLM),
    "vlm-next": plain(({ vlm, spec }) => stepwisePlanner(vlm(), plansWithMarks(spec)), VLM),
    sloppy: oracle(({ planner }, { episode }) => sloppyPlanner(planner, episode.random)),
    module: plain(({ module, episode }) => userPlanner(module(), episode)),
  },
  grounding: {
    learned: plain(({ learned }) => learned().grounding()),
    oracle: oracle(({ grounding }) => grounding),
    vlm: plain(({ vlm }) => vlmGrounding(vlm()), VLM),
    joint: plain(() => jointGrounding),
    sloppy: oracle((oracles, { episode }) => oracles.sloppy(episode.random)),
    module: plain(({ module, episode }) => userGrounding(module(), episode)),
  },
  switching: {
    oracle: oracle(({ switching }) => switching),
    none: plain(() => undefined),
    clock: plain(({ spec }) => clockSwitching(spec.clockSteps)),
    gripper: handRule(gripperSwitching),
    event: handRule(
      ({ verifier }) => eventSwitching(orAfterTouch(afterGripperChange()), verifier().judge),
      VERIFIER,
    ),
    rise: handRule(({ verifier }) => eventSwitching(onRise(), verifier().judge), VERIFIER),
    verifier: handRule(({ verifier }) => verifyingSwitching(verifier().verifier, VERIFYING), VERIFIER),
    tracker: handRule(({ verifier }) => verifyingSwitching(verifier().verifier, TRACKING), VERIFIER),
    module: plain(({ module, episode }) => userSwitching(module(), episode)),
  },
  policy: {
    learned: openedPolicy,
    scripted: oracle((oracles, { spec }) =>
      spec.planner.type === "none" ? selfDirected(oracles) : oracles.policy,
    ),
    idle: plain(() => idlePolicy()),
    random: plain(({ episode }) => randomPolicy(episode.random)),
    module: plain(({ module, episode }) => userPolicy(module(), episode)),
    onnx: openedPolicy,
    server: openedPolicy,
  },
  verifier: {
    vlm: plain(({ vlm }) => ({ verifier: vlmVerifier(vlm()), judge: vlmJudge(vlm()) }), VLM),
    learned: openedVerifier,
    oracle: oracle(({ verifier }) => withJudge(verifier)),
    module: plain(({ module, episode }) => withJudge(userVerifier(module(), episode))),
    onnx: openedVerifier,
  },
} satisfies { [Role in keyof Parts]: Record<string, Row<Parts[Role]>> };

export type PartType = { [Role in keyof Parts]: keyof (typeof PART_TABLE)[Role] }[keyof Parts];

/** Nothing for a name that is no row's, such as a file's in a manifest. */
export const rowOf = <Role extends keyof Parts>(role: Role, type: string): Row<Parts[Role]> | undefined =>
  new Map(Object.entries(PART_TABLE[role])).get(type) as Row<Parts[Role]> | undefined;
