// The calls behind Python's `Env`. One process can hold several environments, each under an id that Python chooses.
import type { RemoteCall } from "../../policies/agents/remote-calls.ts";
import type { ResetOptions } from "../../scenes/environment.ts";
import { InputError } from "../../sim/errors.ts";
import { expectEpisodes } from "../../sim/job-length.ts";
import type { PresetEnvironment, Settings } from "./preset-environment.ts";
import { actionSpace, observationSpace } from "./spaces.ts";

type Call<More = unknown> = { id: number } & More;

const environments = new Map<number, PresetEnvironment>();

/** The engine loads with this import, and first has to know that it is in for a long job. */
async function load(): Promise<typeof PresetEnvironment> {
  expectEpisodes(Infinity);
  return (await import("./preset-environment.ts")).PresetEnvironment;
}

/** The settings come with every reset, as this process may have taken the place of one that died. */
async function opened({ id, settings }: Call<{ settings: Settings }>): Promise<PresetEnvironment> {
  const environment = environments.get(id) ?? (await (await load()).open(settings));
  environments.set(id, environment);
  return environment;
}

function find({ id }: Call): PresetEnvironment {
  const environment = environments.get(id);
  if (!environment) throw new InputError("there is no episode. Call reset first");
  return environment;
}

export const ENVIRONMENT_CALLS = {
  load: (): Promise<null> => load().then(() => null),

  /** A trial reset finds the shapes, and any mistake that would spoil every episode. */
  async describe(call: Call<{ settings: Settings } & Pick<ResetOptions, "perturbation">>): Promise<object> {
    const environment = await opened(call);
    const { observation } = await environment.reset({ seed: 0, perturbation: call.perturbation });
    const { preset, robot, controlHz, episode } = environment;
    environment.close();
    return {
      observation: observationSpace(observation),
      action: actionSpace(preset, robot),
      controlHz,
      episode,
    };
  },

  async reset(call: Call<{ settings: Settings; options: ResetOptions }>): Promise<object> {
    const environment = await opened(call);
    return { ...(await environment.reset(call.options)), episode: environment.episode };
  },

  step: (call: Call<{ action: (number | string)[] }>): Promise<object> =>
    find(call).step(call.action.map(Number)),
  arm: (call: Call<RemoteCall>): Promise<object> => find(call).callArm(call),
  info: (call: Call): object => find(call).info(),
  render: (call: Call): Promise<object> => find(call).render(),
  record: (call: Call): object => find(call).record(),
};
