// A vision-language model as an agent: it calls the arm's tools, and is told what came of each call.

import { REFERENCE_SIDE } from "../../scenes/placement/workspace.ts";
import { AgentFault } from "../../sim/errors.ts";
import { clamp, DEGREE, type Vec3, yawOf } from "../../sim/pose.ts";
import type { RobotState } from "../../sim/spec.ts";
import type { AgentProgram, Arm, MoveResult } from "../agents/arm.ts";
import { type Reply, type ToolCall, withoutThinking } from "./answers.ts";
import { History, type Shown, shortened } from "./history.ts";
import { type AgentPrompts, splitPrompt } from "./prompts.ts";
import type { Vlm } from "./questions.ts";
import { type Command, readCall, type ToolSettings, toolsFor } from "./tools.ts";

/** The limits are for one episode. */
export interface AgentSettings {
  prompts: AgentPrompts;
  maxCalls: number;
  maxTokens: number;
}

/** Opens the last words in the record of an episode that met a limit. */
export const STOPPED = "Stopped at the limit of";

const SHOWN_ARGUMENTS = 200;

const NO_CALL =
  "You called no tool, so nothing happened. Words and code are not carried out. Call a tool, or finish.";
const CUT_OFF = "Your answer was cut off at the token limit, so nothing happened. Be brief, and call a tool.";
const MOVES: Record<MoveResult["status"], string> = {
  reached: "Reached.",
  blocked: "Blocked: something stopped the hand.",
  "out-of-reach": "Out of reach: the arm went as near as it could.",
};

const metres = (point: Vec3): string => `[${point.map((value) => Number(value.toFixed(3))).join(", ")}]`;

const describeRobot = ({ hand, opening, grasping }: RobotState): string =>
  `The hand is at ${metres(hand.position)}, with yaw ${Math.round(yawOf(hand.orientation) / DEGREE)}. The fingers are ${opening.toFixed(3)} m apart, and hold ${grasping ? "something" : "nothing"}.`;

const camerasIn = (view: string): string[] =>
  ["main", "wrist"].filter((camera) => splitPrompt(view).some((name, i) => i % 2 === 1 && name === camera));

/** What the model is told of a call. After one that is not `ok`, the rest of its answer is not run. */
interface Outcome {
  words: string;
  ok: boolean;
}

async function carryOut(arm: Arm, command: Command, side: number): Promise<Outcome> {
  switch (command.name) {
    case "locate": {
      const [x, y] = command.pixel.map((value) => clamp((value * side) / REFERENCE_SIDE, 0, side));
      const point = await arm.locate(command.camera, x, y, side);
      return { ok: true, words: point ? `The surface there is at ${metres(point)}.` : "Nothing is there." };
    }
    case "move_to": {
      const yaw = command.yaw === undefined ? undefined : command.yaw * DEGREE;
      const { reached, status, position } = await arm.moveTo(command.position, yaw);
      return { ok: reached, words: `${MOVES[status]} The hand is at ${metres(position)}.` };
    }
    case "close":
      return { ok: true, words: `Closed. It holds ${(await arm.close()) ? "something" : "nothing"}.` };
    case "open":
      await arm.open();
      return { ok: true, words: "Opened." };
    case "finish":
      return { ok: true, words: "Finished." };
  }
}

const written = ({ name, arguments: args }: ToolCall): string => `${name} ${args}`;

class Session {
  readonly #arm: Arm;
  readonly #vlm: Vlm;
  readonly #limits: AgentSettings;
  readonly #tools: ToolSettings;
  readonly #history = new History();
  #calls = 0;
  #tokens = 0;

  constructor(arm: Arm, vlm: Vlm, settings: AgentSettings) {
    const { coordinates, imageSize } = vlm.settings;
    const shown = camerasIn(settings.prompts["agent-view"]).filter((camera) => arm.cameras.includes(camera));
    this.#arm = arm;
    this.#vlm = vlm;
    this.#limits = settings;
    this.#tools = { coordinates, imageSize, cameras: shown.length > 0 ? shown : ["main"] };
  }

  async #fill(prompt: string): Promise<Shown> {
    const { observation, cameras } = this.#arm;
    const fields: Record<string, string> = {
      instruction: observation.instruction,
      calls: `${this.#limits.maxCalls}`,
      robot: describeRobot(observation.robot),
    };
    const shown: Shown = [];
    for (const [i, piece] of splitPrompt(prompt).entries()) {
      const text = i % 2 === 0 ? piece : fields[piece];
      if (text !== undefined) shown.push(text);
      else if (cameras.includes(piece))
        shown.push({
          label: `<${piece} camera at step ${observation.step}>`,
          image: await observation.image(piece, this.#tools.imageSize),
        });
    }
    return shown;
  }

  /** Asks the model, and records the question before any call of its answer can end the episode. Nothing, if its context is full. */
  async #ask(): Promise<{ reply: Reply; calls: ToolCall[] } | undefined> {
    const prompt = this.#history.sinceLastAnswer();
    const reply = await this.#vlm.chat({ turns: this.#history.turns(), tools: toolsFor(this.#tools) });
    if (reply.outgrewContext) return undefined;
    const { text, cut, calls = [], inputTokens, outputTokens } = reply;
    const answer = [text, ...calls.map(written)].filter(Boolean).join("\n");
    const isUsable =
      !cut && calls.length > 0 && calls.every((call) => typeof readCall(call, this.#tools) !== "string");
    this.#vlm.queries.push({
      step: this.#arm.observation.step,
      kind: "agent",
      prompt,
      answer,
      status: cut === "refused" ? "refused" : isUsable ? "answered" : "unusable",
      ...(cut && { cut }),
      inputTokens,
      outputTokens,
    });
    this.#tokens += inputTokens + outputTokens || this.#history.estimatedTokens(answer);
    return { reply, calls: cut ? [] : calls };
  }

  #turnDown(what: string, why: string): Outcome {
    this.#arm.say(`Not run: ${shortened(what, SHOWN_ARGUMENTS)}\n${why}`);
    return { ok: false, words: `Not run. ${why}` };
  }

  /** Runs an answer's calls in order, and says whether the model has finished. */
  async #run(calls: ToolCall[]): Promise<boolean> {
    const seenAt = this.#arm.observation.step;
    let ok = true;
    for (const call of calls) {
      const command = readCall(call, this.#tools);
      const hasMoved = this.#arm.observation.step !== seenAt;
      let outcome: Outcome;
      if (!ok) outcome = this.#turnDown(written(call), "An earlier call of this answer failed.");
      else if (typeof command === "string") outcome = this.#turnDown(written(call), command);
      else if (command.name === "finish") return true;
      else if (command.name === "locate" && hasMoved)
        outcome = this.#turnDown(written(call), "The arm has moved since that picture. Use the new one.");
      else
        outcome = await carryOut(this.#arm, command, this.#tools.imageSize).catch((thrown) => {
          if (thrown instanceof AgentFault) return { ok: false, words: `Not run. ${thrown.message}` };
          throw thrown;
        });
      ok = outcome.ok;
      this.#history.addResult(call, outcome.words);
    }
    if (this.#arm.observation.step !== seenAt)
      this.#history.show(await this.#fill(this.#limits.prompts["agent-view"]));
    return false;
  }

  async drive(): Promise<void> {
    const { prompts, maxCalls, maxTokens } = this.#limits;
    this.#history.show(await this.#fill(`${prompts.agent.trim()}\n${prompts["agent-view"]}`));
    while (this.#calls < maxCalls && this.#tokens < maxTokens) {
      const answer = await this.#ask();
      if (!answer) return this.#arm.say(`${STOPPED} the model's context, which its server sets.`);
      const { reply, calls } = answer;
      const words = withoutThinking(reply.text).trim();
      if (words) this.#arm.say(words);
      const allowed = this.#history.addAnswer(words, calls.slice(0, maxCalls - this.#calls));
      this.#calls += Math.max(1, allowed.length);
      if (allowed.length === 0) {
        const why = reply.cut === "length" ? CUT_OFF : NO_CALL;
        this.#arm.say(`The model is told: ${why}`);
        this.#history.tell(why);
      } else if (await this.#run(allowed)) return this.#arm.say("Finished.");
    }
    const limit =
      this.#calls >= maxCalls ? `${maxCalls} calls (--agent-calls)` : `${maxTokens} tokens (--agent-tokens)`;
    this.#arm.say(`${STOPPED} ${limit}.`);
  }
}

export function vlmAgent(vlm: Vlm): AgentProgram {
  const { agent } = vlm.settings;
  if (!agent) throw new Error("the model was not set up as an agent");
  return (arm) => new Session(arm, vlm, agent).drive();
}
