// The commands that repeat an episode.
import type { JSX } from "preact";
import { Command } from "../command.tsx";
import type { Side } from "./records.ts";

/** `overwritten` are the files of this side that the other run found changed. */
export function Commands({ side, overwritten }: { side: Side; overwritten: string[] }): JSX.Element {
  const { commands, served, system, perturbed, isPythonFunction } = side.source;
  const { task, seed, perturbation, digest, unreadable } = side.episode;
  const words = commands.tasks.find(({ id }) => id === task);
  const line = (verb: "run" | "replay", perturb: boolean): string =>
    `${commands[verb]} --task ${words?.[verb]} --seeds ${seed}${perturb ? ` --perturb ${perturbation}` : ""}`;
  const chosen = {
    task: words?.source ?? task,
    seeds: [seed],
    ...(perturbation !== "none" && { perturb: perturbation }),
  };
  const pythonArguments = Object.entries(chosen)
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
    .join(", ");
  const cautions = [
    ...overwritten.map(
      (path) =>
        `Both runs read ${path}, but its hash changed between them. To run the baseline, put its copy back, or name that copy in the command.`,
    ),
    !isPythonFunction &&
      served.length > 0 &&
      `No hash can check ${served.join(" or ")}. Serve the weights of ${system.name} there first.`,
    commands.keys,
  ].filter((caution) => typeof caution === "string");
  return (
    <div>
      <h4>{side.role === "run" ? "Run it again" : "Run the baseline's again"}</h4>
      {cautions.map((caution) => (
        <p key={caution} class="notice" role="note">
          {caution}
        </p>
      ))}
      {isPythonFunction ? (
        <>
          <p>Call tableloop.evaluate as for the run, but with another out, and with:</p>
          <Command line={pythonArguments} />
        </>
      ) : (
        <Command line={line("run", perturbation !== "none")} />
      )}
      {digest && !unreadable && (
        <>
          <h4>Replay its actions, and make a video</h4>
          <Command line={`${line("replay", perturbed)} --video`} />
        </>
      )}
      {digest && (
        <p class="footnote">
          Its digest in episodes.jsonl starts with <code>{digest}</code>.
          {perturbation !== "none" && " A run with a perturbation also has the unperturbed episode."}
        </p>
      )}
    </div>
  );
}
