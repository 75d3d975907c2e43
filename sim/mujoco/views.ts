// Views of the arrays that an engine reads at every tick or step. The bindings would make a new one at each reading.
import type { MjData, MjModel } from "@mujoco/mujoco";

const OF_DATA = [
  ...["qpos", "qvel", "qacc_warmstart", "xanchor", "xaxis", "M", "qfrc_bias", "ctrl"],
  ...["site_xpos", "xpos", "xquat", "xipos", "ximat", "cvel", "subtree_com", "geom_xmat"],
] as const;
const OF_MODEL = [
  "geom_type",
  "body_contype",
  "body_conaffinity",
  "body_jntadr",
  "body_rootid",
  "jnt_qposadr",
] as const;
const POSES_IN_MODEL = ["body_pos", "body_quat"] as const;

export type Views = Record<(typeof OF_DATA | typeof POSES_IN_MODEL)[number], Float64Array> &
  Record<(typeof OF_MODEL)[number], Int32Array> & { arena: Uint8Array };

/** Gives a function that returns the views. They empty when MuJoCo's memory grows, so call it again after any call to MuJoCo. */
export function viewsOf(model: MjModel, data: MjData): () => Views {
  let views: Views | undefined;
  return () => {
    if (!views?.qpos.length)
      views = Object.fromEntries([
        ...[...OF_DATA, "arena" as const].map((name) => [name, data[name]]),
        ...[...OF_MODEL, ...POSES_IN_MODEL].map((name) => [name, model[name]]),
      ]) as Views;
    return views;
  };
}
