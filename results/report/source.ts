// How the page names a run, and what it says beside the commands that repeat it.
import { basename, resolve } from "node:path";
import { AGENT_PREFIX } from "../../policies/agents/spec.ts";
import { PYTHON_POLICY } from "../../policies/remote/address.ts";
import type { Manifest } from "../store/manifest.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { servedParts, systemOf } from "../system.ts";
import type { Commands, Source } from "./data.ts";

export type CommandsOf = (run: StoredRun) => Commands;

export const nameOfFolder = (folder: string): string => basename(resolve(folder));

export const sourceOf = (run: StoredRun, commandsOf: CommandsOf): Source => ({
  name: nameOfFolder(run.folder),
  system: systemOf(run.manifest),
  commands: commandsOf(run),
  served: servedParts(run.manifest),
  isPythonFunction: [PYTHON_POLICY, AGENT_PREFIX + PYTHON_POLICY].includes(run.manifest.settings.policy),
  tasks: run.manifest.tasks.map(({ id, family }) => ({ id, family })),
  perturbed: run.manifest.settings.perturbations !== "none",
});

/** The files that both runs read from one path, but with different hashes. */
export function overwrittenFiles(baseline: Manifest, run: Manifest): string[] {
  const paths = Object.entries(baseline.hashes).flatMap(([part, hash]) => {
    const [was, now] = [baseline, run].map(
      ({ options }) =>
        options[part === "prompts" ? "modelPrompts" : part === "policy" && options.agent ? "agent" : part],
    );
    const isFile = typeof was === "string" && was !== basename(was);
    return isFile && was === now && (run.hashes[part] ?? hash) !== hash ? [was] : [];
  });
  return [...new Set(paths)];
}
