// Leaves what rests, with nothing that moves near it, out of a control step's ticks. Its contacts are most of a tick's work.
// Every body takes part in the last tick. So contacts are whole when they are read, and a state alone decides what is parked next.
import type { MjModel } from "@mujoco/mujoco";
import { PARKING } from "./settings.ts";
import type { Views } from "./views.ts";

/** The bodies that hang on one joint to the world, such as a loose object, a drawer, or the whole arm. */
export interface Tree {
  /** Those that collide. */
  bodies: { id: number; contype: number; conaffinity: number; box: number[] }[];
  /** Its ranges in `qpos` and in `qvel`. */
  positions: [start: number, end: number];
  speeds: [start: number, end: number];
}

export function treesOf(model: MjModel): Tree[] {
  const { body_treeid, body_contype, body_conaffinity, body_bvhadr, bvh_aabb, nq, ntree } = model;
  const { tree_dofadr, tree_dofnum, dof_jntid, jnt_qposadr } = model;
  const firstPosition = (tree: number): number =>
    tree < ntree ? jnt_qposadr[dof_jntid[tree_dofadr[tree]]] : nq;
  return Array.from({ length: ntree }, (_, tree) => ({
    bodies: Array.from(body_treeid as Int32Array, (_, id) => id)
      .filter((id) => body_treeid[id] === tree && (body_contype[id] || body_conaffinity[id]))
      .map((id) => ({
        id,
        contype: body_contype[id],
        conaffinity: body_conaffinity[id],
        // Its centre and half its size, in the frame of its inertia.
        box: [...bvh_aabb.subarray(6 * body_bvhadr[id], 6 * body_bvhadr[id] + 6)],
      })),
    positions: [firstPosition(tree), firstPosition(tree + 1)],
    speeds: [tree_dofadr[tree], tree_dofadr[tree] + tree_dofnum[tree]],
  }));
}

/** Writes the centre and half the size of the upright box around a body. */
function findBounds({ xipos, ximat }: Views, { id, box }: Tree["bodies"][number], to: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const row = 9 * id + 3 * axis;
    to[axis] = xipos[3 * id + axis] + ximat[row] * box[0] + ximat[row + 1] * box[1] + ximat[row + 2] * box[2];
    to[3 + axis] =
      Math.abs(ximat[row]) * box[3] + Math.abs(ximat[row + 1]) * box[4] + Math.abs(ximat[row + 2]) * box[5];
  }
}

const areNear = (a: Float64Array, b: Float64Array): boolean =>
  Math.abs(a[0] - b[0]) < a[3] + b[3] + PARKING.gap &&
  Math.abs(a[1] - b[1]) < a[4] + b[4] + PARKING.gap &&
  Math.abs(a[2] - b[2]) < a[5] + b[5] + PARKING.gap;

function rests({ qvel, qacc_warmstart }: Views, { speeds: [start, end] }: Tree): boolean {
  for (let i = start; i < end; i++)
    if (Math.abs(qvel[i]) > PARKING.speed || Math.abs(qacc_warmstart[i]) > PARKING.acceleration) return false;
  return true;
}

function setColliding({ body_contype, body_conaffinity }: Views, { bodies }: Tree, collides: boolean): void {
  for (const { id, contype, conaffinity } of bodies) {
    body_contype[id] = collides ? contype : 0;
    body_conaffinity[id] = collides ? conaffinity : 0;
  }
}

const bounds = new Float64Array(6);

/** For the ticks of one control step. Engines share the model that it changes, so call `wakeAll` before another runs. */
export class Parking {
  readonly #views: () => Views;
  readonly #awake: Tree[];
  #parked: { tree: Tree; bounds?: Float64Array }[];
  readonly #start: Pick<Views, "qpos" | "qvel" | "qacc_warmstart">;

  /** The first tree is the robot's. Of the others, only those of one body are parked. */
  constructor([robot, ...others]: readonly Tree[], views: () => Views) {
    const now = views();
    const resting = others.filter((tree) => tree.bodies.length === 1 && rests(now, tree));
    this.#views = views;
    this.#awake = [robot, ...others.filter((tree) => !resting.includes(tree))];
    this.#parked = resting.map((tree) => ({ tree }));
    this.#start = {
      qpos: now.qpos.slice(),
      qvel: now.qvel.slice(),
      qacc_warmstart: now.qacc_warmstart.slice(),
    };
    for (const tree of resting) setColliding(now, tree, false);
  }

  /** Call it once a tick has its poses, and before it looks for contacts. What it wakes can wake more. */
  wakeNear(): void {
    if (this.#parked.length === 0) return;
    const views = this.#views();
    for (const { bodies } of this.#awake)
      for (const body of bodies) {
        findBounds(views, body, bounds);
        for (const parked of this.#parked) {
          if (!parked.bounds) {
            parked.bounds = new Float64Array(6);
            findBounds(views, parked.tree.bodies[0], parked.bounds);
          }
          if (!areNear(bounds, parked.bounds)) continue;
          setColliding(views, parked.tree, true);
          this.#awake.push(parked.tree);
          this.#parked = this.#parked.filter((other) => other !== parked);
        }
      }
  }

  /** Undoes the fall that parked bodies have taken in a tick, with nothing to bear them. */
  hold(): void {
    const [{ qpos, qvel, qacc_warmstart }, start] = [this.#views(), this.#start];
    for (const {
      tree: { positions, speeds },
    } of this.#parked) {
      for (let i = positions[0]; i < positions[1]; i++) qpos[i] = start.qpos[i];
      for (let i = speeds[0]; i < speeds[1]; i++) {
        qvel[i] = start.qvel[i];
        qacc_warmstart[i] = start.qacc_warmstart[i];
      }
    }
  }

  wakeAll(): void {
    for (const { tree } of this.#parked) setColliding(this.#views(), tree, true);
    this.#parked = [];
  }
}
