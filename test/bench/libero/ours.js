// An imported task behind the interface of `Reference`. Observations and actions pass through the `libero` preset.
import { toActions } from "../../../dist/policies/remote/actions.js";
import { readPreset } from "../../../dist/policies/remote/preset.js";
import { presetIn } from "../../../dist/policies/remote/preset-schema.js";
import { episodeOf, toRequest } from "../../../dist/policies/remote/request.js";
import { Environment } from "../../../dist/scenes/environment.js";
import { RunningEpisode } from "../../../dist/scenes/running-episode.js";
import { Simulation } from "../../../dist/scenes/simulation.js";
import { add } from "../../../dist/sim/pose.js";

export const PRESET = readPreset("libero", "openpi");
/** An engine's state has the hand's goal and the fingers' target before the joints. */
const BEFORE_JOINTS = 8;

/** As `Reference` gives them. Neither side is timed while it does this. */
const encoded = (pictures) => pictures.map((bytes) => Buffer.from(bytes).toString("base64"));

const cpuSeconds = ({ user, system } = process.cpuUsage()) => (user + system) / 1e6;

export class Ours {
  #environment;
  #side;
  #latest;

  async open(task, { side } = {}) {
    this.close();
    this.#environment = await Environment.open({ task });
    this.#side = side;
  }

  get #scene() {
    return this.#environment.episode.simulation.scene;
  }

  async #sent(observation, cameras) {
    const size = { width: this.#side, height: this.#side };
    const images = Object.values(PRESET.images)
      .filter(({ camera }) => cameras.includes(camera))
      .map((image) => [image.camera, { ...image, size }]);
    const preset = { ...PRESET, images: Object.fromEntries(images), imported: { size: this.#side } };
    const request = await toRequest(observation, preset, episodeOf(this.#scene));
    return {
      state: [...request.others["observation/state"].data],
      pictures: cameras.map((camera) => request.images[camera].data),
    };
  }

  #positions() {
    const { objects, world } = this.#scene;
    const { bodies } = this.#environment.episode.simulation.trueState;
    return Object.fromEntries(
      objects.map(({ name, body }) => [name, add(bodies[body].position, world.imported.origin)]),
    );
  }

  async begin(episode, { cameras = [] } = {}) {
    this.#latest = this.#environment.reset({ seed: episode });
    const { state, pictures } = await this.#sent(this.#latest.observation, cameras);
    return { states: [state], done: false, positions: this.#positions(), pictures: encoded(pictures) };
  }

  async act(commands, cameras = []) {
    const [states, start, preset] = [[], cpuSeconds(), presetIn(PRESET, this.#scene.world)];
    let sent;
    for (const [step, command] of commands.entries()) {
      const [action] = toActions([command], preset, this.#latest.observation.robot.hand.orientation);
      this.#latest = this.#environment.step(action);
      sent = await this.#sent(this.#latest.observation, step === commands.length - 1 ? cameras : []);
      states.push(sent.state);
      if (this.#latest.done) break;
    }
    const seconds = cpuSeconds() - start;
    return {
      states,
      done: this.#latest.success,
      seconds,
      positions: this.#positions(),
      pictures: encoded(sent.pictures),
    };
  }

  /** The verdicts and pictures of one of LIBERO's states, among the fixtures of the episode that has begun. */
  async still({ qpos, qvel = [] }, cameras = []) {
    const { world } = this.#scene;
    const state = [...world.imported.state.slice(0, BEFORE_JOINTS), ...qpos, ...qvel];
    const simulation = Simulation.start({
      ...this.#scene,
      world: { ...world, imported: { ...world.imported, state } },
    });
    try {
      const observation = new RunningEpisode(simulation, { actionSpace: "ee_delta" }).observe();
      const { pictures } = await this.#sent(observation, cameras);
      return {
        verdicts: simulation.trueState.verdicts.map(({ holds }) => holds),
        pictures: encoded(pictures),
      };
    } finally {
      simulation.free();
    }
  }

  close() {
    this.#environment?.close();
  }
}
