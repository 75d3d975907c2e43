import { quoted } from "../command-line.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "../run/setup/job.ts";
import { isResumable } from "./interrupt.ts";
import { withProgress } from "./output.ts";

/** Runs `work` in the folder that was given or in a new one, and tells how to resume it there. */
export function inFolder<T>(
  given: { out?: string; name?: string },
  prefix: string,
  work: (out: string, observer: Observer) => Promise<T>,
): Promise<T> {
  const out = given.out ?? newFolder(prefix);
  const folder = given.out === undefined ? ["--out", out] : [];
  let [needed, told] = [folder, false];
  isResumable(...folder);
  return withProgress((observer) =>
    work(out, {
      ...observer,
      onName(name, isNeeded) {
        const added = given.name === undefined ? [...folder, "--name", name] : folder;
        isResumable(...added);
        if (isNeeded) needed = added;
      },
      onProgress(done, total) {
        // For a kill, which gives no chance to say it later.
        if (!told && done < total && needed.length > 0)
          observer.onNote?.(`If this is cut short, repeat it with ${needed.map(quoted).join(" ")}`);
        told = true;
        observer.onProgress?.(done, total);
      },
    }),
  );
}
