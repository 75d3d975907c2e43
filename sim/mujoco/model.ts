// An imported physics model, compiled once for all the engines of a thread that use it.
import type { MjModel } from "@mujoco/mujoco";
import { readJsonAsset } from "../assets.ts";
import type { Quat } from "../pose.ts";
import { TABLE } from "../spec.ts";
import { mujoco } from "./mujoco.ts";
import { type Tree, treesOf } from "./parking.ts";
import { WORKING_MEMORY } from "./settings.ts";

/** robosuite's names for the parts of its Panda. Its first joints and motors are the arm's, and the next two the fingers'. */
export const ROBOT_PARTS = {
  base: "robot0_base",
  hand: "robot0_right_hand",
  fingers: ["gripper0_leftfinger", "gripper0_rightfinger"],
  toolSite: "gripper0_grip_site",
};

/** What a geom belongs to, if not to a body or the table. */
export const FINGERS = [-2, -3];
export const ARM = -4;

/** The asset. `bodies` are in the order of the world's. Ours have z up at the start, so each is turned from MuJoCo's frame. */
export interface StoredModel {
  mjcf: string;
  bodies: { name: string; turn: Quat }[];
}

export interface Model {
  compiled: MjModel;
  bodies: { id: number; turn: Quat }[];
  /** For each geom: a body's index, `TABLE`, one of `FINGERS`, or `ARM`. */
  owners: number[];
  trees: Tree[];
  hand: number;
  toolSite: number;
}

/** As in the MuJoCo that LIBERO was made on, a mesh touches at one point, which libccd finds. */
const COLLISION = '<option ccd_iterations="50"><flag multiccd="disable" nativeccd="disable"/></option>';
/** MuJoCo would note at every tick which bounding boxes it has tested, for its viewer. */
const NO_VIEWER = '<visual><global bvactive="false"/></visual>';
/** The Panda's first link turns 1 mm above its base, and never touches it. Testing the two takes 2% of a tick. */
const BASE_AND_FIRST_LINK = '<contact><exclude body1="robot0_link0" body2="robot0_link1"/></contact>';

export const compile = (mjcf: string): MjModel =>
  mujoco().MjModel.from_xml_string(
    mjcf.replace("<mujoco>", `<mujoco><size memory="${WORKING_MEMORY}"/>${COLLISION}${NO_VIEWER}`),
  );

export function idOf(model: MjModel, kind: "BODY" | "JOINT" | "SITE" | "CAMERA", name: string): number {
  const id = mujoco().mj_name2id(model, mujoco().mjtObj[`mjOBJ_${kind}`].value, name);
  if (id < 0) throw new Error(`the model has no ${kind.toLowerCase()} "${name}"`);
  return id;
}

/** The value that `known` has for a MuJoCo body or, failing that, for its nearest ancestor. */
export function inherited(
  model: MjModel,
  known: ReadonlyMap<number, number>,
  body: number,
): number | undefined {
  return known.get(body) ?? (body === 0 ? undefined : inherited(model, known, model.body_parentid[body]));
}

function load(hash: string): Model {
  const stored = readJsonAsset<StoredModel>(hash);
  const exclusions = stored.mjcf.includes('"robot0_link1"') ? BASE_AND_FIRST_LINK : "";
  const compiled = compile(stored.mjcf.replace("</mujoco>", `${exclusions}</mujoco>`));
  const bodyId = (name: string): number => idOf(compiled, "BODY", name);
  const bodies = stored.bodies.map(({ name, turn }) => ({ id: bodyId(name), turn }));
  const known = new Map([
    [bodyId(ROBOT_PARTS.base), ARM],
    ...ROBOT_PARTS.fingers.map((name, i) => [bodyId(name), FINGERS[i]] as const),
    ...bodies.map(({ id }, i) => [id, i] as const),
  ]);
  return {
    compiled,
    bodies,
    owners: Array.from(
      compiled.geom_bodyid as Int32Array,
      (body) => inherited(compiled, known, body) ?? TABLE,
    ),
    trees: treesOf(compiled),
    hand: bodyId(ROBOT_PARTS.hand),
    toolSite: idOf(compiled, "SITE", ROBOT_PARTS.toolSite),
  };
}

/** A run goes through its tasks seed by seed, so the models of a usual suite all stay compiled. Each takes under 2 MB. */
const MOST_UNUSED_MODELS = 24;
/** From the least recently used. */
const models = new Map<string, { model: Model; users: number }>();

/** Call `releaseModel` once for each call. */
export function acquireModel(hash: string): Model {
  const entry = models.get(hash) ?? { model: load(hash), users: 0 };
  models.delete(hash);
  models.set(hash, entry);
  entry.users++;
  return entry.model;
}

export function releaseModel(hash: string): void {
  const entry = models.get(hash);
  if (entry) entry.users--;
  const unused = [...models].filter(([, { users }]) => users === 0);
  for (const [oldest, { model }] of unused.slice(0, -MOST_UNUSED_MODELS)) {
    model.compiled.delete();
    models.delete(oldest);
  }
}
