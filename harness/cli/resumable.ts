import { quoted } from "../command-line.ts";
import type { Observer } from "../observer.ts";
import { newFolder } from "../setup/job.ts";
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
  let [added, told] = [folder, false];
  isResumable(...added);
  return withProgress((observer) =>
    work(out, {
      ...observer,
      onName(name) {
        added = given.name === undefined ? [...folder, "--name", name] : folder;
        isResumable(...added);
      },
      onProgress(done, total) {
        // For a kill, which gives no chance to say it later.
        if (!told && added.length > 0)
          observer.onNote?.(`If this is cut short, repeat it with ${added.map(quoted).join(" ")}`);
        told = true;
        observer.onProgress?.(done, total);
      },
    }),
  );
}
