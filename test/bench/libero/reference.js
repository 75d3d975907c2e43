// The real LIBERO, in a process of its own. `Ours` has the same `open`, `begin` and `act`, so an experiment is written once.
import { delimiter } from "node:path";
import { packageFile } from "../../../dist/sim/package-file.js";
import { chooseCore, Worker } from "../peers/worker.js";

export const CAMERAS = ["main", "wrist"];
export const IDLE = [0, 0, 0, 0, 0, 0, -1];

/** `script` is in this folder, and serves with calls.py. */
export const pythonWorker = (python, script, env) =>
  new Worker(chooseCore(), python, `../libero/${script}`, { PYTHONDONTWRITEBYTECODE: "1", ...env });

export class Reference {
  #python;
  #worker;

  constructor(python) {
    this.#python = python;
  }

  /** Python starts at the first call. */
  call(call, request) {
    this.#worker ??= pythonWorker(this.#python, "reference.py", {
      MUJOCO_GL: process.env.MUJOCO_GL ?? "osmesa",
      // It finds LIBERO as the import does.
      PYTHONPATH: [process.env.PYTHONPATH ?? [], packageFile("harness/libero/exporter")]
        .flat()
        .join(delimiter),
      // LIBERO's own repository keeps its start states as pickles.
      TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: "1",
    });
    return this.#worker.play({ call, ...request });
  }

  /** Only with a `side`, in pixels, can it take pictures. */
  open(task, { side, unabridged = false } = {}) {
    return this.call("open", { task, side, unabridged });
  }

  /**
   * Both give a view: the robot's `states` as openpi's client sends them, one for each step, the objects' `positions` by name,
   * whether the task is `done`, and the `pictures` of the cameras asked for, as RGB bytes in base64.
   */
  begin(episode, { cameras, nudge } = {}) {
    return this.call("begin", { episode, cameras, nudge });
  }

  /** Takes robosuite's commands until the task is done. Cameras draw after the last. The view has the CPU `seconds` too. */
  act(commands, cameras) {
    return this.call("act", { commands, cameras });
  }

  async close() {
    await this.#worker?.close();
  }
}
