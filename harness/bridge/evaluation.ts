// The call behind Python's `evaluate`: an ordinary run, whose policy or agent is in the Python process itself.

import { AGENT_SOCKET_VARIABLE } from "../../policies/agents/spec.ts";
import { EVALUATE_URL_VARIABLE, PYTHON_POLICY } from "../../policies/remote/address.ts";
import { readBaseline } from "../../results/gate/nights.ts";
import { isInconclusive } from "../../results/summary.ts";
import { selectTasks } from "../../scenes/task/library.ts";
import { InputError } from "../../sim/errors.ts";
import { type RunFlags, withConfig } from "../cli/config.ts";
import { messageLines } from "../cli/messages.ts";
import { withProgress } from "../cli/output.ts";
import { printable } from "../cli/printable.ts";
import { inheritedOptions } from "../nightly/like-baseline.ts";
import type { Observer } from "../observer.ts";
import { run } from "../run/run.ts";
import { newFolder } from "../run/setup/job.ts";
import { checkOptions, type RunOptions, runOptionsSchema } from "../run/setup/options.ts";
import { suiteOrDefault } from "../run/setup/selection.ts";
import { presetFor } from "./layout.ts";

interface PolicyCall {
  layout: object;
  /** Where Python serves the policy. */
  url: string;
  /** How many episodes the policy answers in one call. That many run at once, unless an option says otherwise. */
  batchSize: number;
}

interface AgentCall {
  layout: object;
  /** Where Python serves the agent. */
  socket: string;
}

type Call = { options: RunFlags; quiet: boolean } & (PolicyCall | AgentCall);

function withPolicy(options: RunOptions, call: PolicyCall): RunOptions {
  process.env[EVALUATE_URL_VARIABLE] = call.url;
  const concurrency = options.concurrency ?? call.batchSize;
  const given = { ...options, agent: undefined, policy: PYTHON_POLICY, concurrency };
  const checked = checkOptions(runOptionsSchema, given);
  const inherited = checked.baseline
    ? inheritedOptions(checked, readBaseline(checked.baseline).manifest)
    : {};
  const { suite, task = [], setup } = { ...checked, ...inherited };
  const preset = presetFor(
    { preset: given.preset, ...call.layout },
    selectTasks(suiteOrDefault(suite, task), task, setup),
    inherited.preset,
  );
  return { ...given, preset };
}

/** Python's one thread runs one episode at a time. Any other would only wait, until it counted as hung. */
function withAgent(options: RunOptions, { layout, socket }: AgentCall): RunOptions {
  if (Object.keys(layout).length > 0)
    throw new InputError(
      "an agent asks for its own pictures, so it takes no preset, cameras, image_size, depth or action_space",
    );
  process.env[AGENT_SOCKET_VARIABLE] = socket;
  return { ...options, policy: undefined, agent: PYTHON_POLICY, workers: 1, concurrency: 1 };
}

/** `inconclusive` says why the rate cannot be trusted, if it cannot. */
export async function evaluate(call: Call): Promise<{ summary: object; inconclusive: string | null }> {
  const { json: _, ...merged } = withConfig(call.options);
  if (call.options.policy !== undefined || merged.queue !== undefined)
    throw new InputError(
      "evaluate runs its own policy on this machine. For `policy` or `queue`, use the command",
    );
  const given = "socket" in call ? withAgent(merged, call) : withPolicy(merged, call);
  const { out = newFolder(), ...checked } = checkOptions(runOptionsSchema, given);
  // A training loop logs the rates, and those of a run that stops early lean towards its verdict.
  const full = checked.full ?? (checked.baseline ? true : undefined);

  let resumption = "";
  const tellHowToResume = (): void => {
    if (resumption) console.error(printable(`Stopped. What was finished is kept. ${resumption}`));
  };
  process.on("exit", tellHowToResume);
  const runWith = (observer: Observer): ReturnType<typeof run> =>
    run(
      { ...given, out, full },
      {
        ...observer,
        onName(name) {
          resumption = `To resume with the same ${given.agent ? "agent" : "policy"}, evaluate again with out=${JSON.stringify(out)}, name=${JSON.stringify(name)}`;
        },
      },
    );
  const summary = await (call.quiet ? runWith({}) : withProgress(runWith));
  process.off("exit", tellHowToResume);

  const { errors, episodes, messages } = summary;
  const why = [`${errors} of ${episodes} episodes ended in errors.`, ...messageLines(messages), resumption];
  return {
    summary: JSON.parse(JSON.stringify(summary)),
    inconclusive: isInconclusive(summary) ? why.join("\n") : null,
  };
}
