import { quoted } from "../command-line.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "../run/setup/job.ts";
import { markResumable } from "./interrupt.ts";
import { withProgress } from "./output.ts";

/** Wraps an observer to tell the user how to resume: with the `folder` flags, and the system's name if it was generated. */
export function withResumeHint(observer: Observer, givenName?: string, folder: string[] = []): Observer {
  let [needed, told] = [folder, false];
  return {
    ...observer,
    onName(name, isNeeded) {
      const added = givenName === undefined ? [...folder, "--name", name] : folder;
      markResumable(...added);
      if (isNeeded) needed = added;
    },
    onProgress(done, total) {
      // Say it at the start, since SIGKILL gives no chance to say it later.
      if (!told && done < total && needed.length > 0)
        observer.onNote?.(`If this is cut short, repeat it with ${needed.map(quoted).join(" ")}`);
      told = true;
      observer.onProgress?.(done, total);
    },
  };
}

/** Runs `work` in the given folder or in a new one, with a progress bar and a hint on how to resume. */
export function inFolder<T>(
  given: { out?: string; name?: string },
  prefix: string,
  work: (out: string, observer: Observer) => Promise<T>,
): Promise<T> {
  const out = given.out ?? newFolder(prefix);
  const folder = given.out === undefined ? ["--out", out] : [];
  markResumable(...folder);
  return withProgress((observer) => work(out, withResumeHint(observer, given.name, folder)));
}
