// The work folder. A result that is there is not made again, so a stopped proof resumes.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { liberoTask } from "../../../dist/scenes/libero/suites.js";
import { writeAtomically } from "../../../dist/sim/atomic.js";
import { packageFile } from "../../../dist/sim/package-file.js";

/** The code that decides what an imported task does and shows. */
const MEASURED = ["dist/sim", "dist/scenes", "dist/policies/remote", "policies/remote/presets"];

function fingerprint() {
  const hash = createHash("sha256");
  for (const folder of MEASURED.map(packageFile)) {
    for (const file of readdirSync(folder, { recursive: true }).sort())
      if (/\.(js|wasm|yaml)$/.test(file)) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest("hex");
}

export class Work {
  #code = fingerprint();

  constructor(folder) {
    this.folder = folder;
  }

  fileOf(name) {
    return join(this.folder, `${name}.json`);
  }

  /** For what does not depend on our simulator. */
  async keep(name, make) {
    const file = this.fileOf(name);
    if (!existsSync(file)) {
      console.error(name);
      const value = await make();
      mkdirSync(dirname(file), { recursive: true });
      writeAtomically(file, JSON.stringify(value));
    }
    return JSON.parse(readFileSync(file, "utf8"));
  }

  /** For what does. It is made again when our code or the task's import has changed. */
  keepOurs(name, task, make) {
    return this.keep(
      `${name}.ours-${this.#code.slice(0, 8)}-${liberoTask(task).imported.asset.slice(0, 8)}`,
      make,
    );
  }
}
