// The first half of a tick, as `mj_step1` but with the contacts of the MuJoCo 2.3 that LIBERO was made on.
// Where a face of a box touches another box, that gave half the true depth. Nearly all of LIBERO's colliders are boxes,
// so the true depth would make its scenes twice as stiff.
import type { MjData, MjModel } from "@mujoco/mujoco";
import { mujoco } from "./mujoco.ts";

/** The bindings give only copies of contacts. The originals are at the start of the arena, laid out so in our pinned version. */
const CONTACT_DOUBLES = 73;
const NORMAL_DOUBLE = 4;
const GEOMS_INT = 133;
const BOX = 6;
/** The least cosine between a contact's normal and a face's. */
const PARALLEL = 1 - 1e-9;

function softenBoxFaces(model: MjModel, data: MjData): void {
  const { ncon, arena, geom_xmat: axes } = data;
  const types: Int32Array = model.geom_type;
  const doubles = new Float64Array(arena.buffer, arena.byteOffset, ncon * CONTACT_DOUBLES);
  const ints = new Int32Array(arena.buffer, arena.byteOffset, 2 * doubles.length);
  const isOnFace = (geom: number, normal: number): boolean => {
    for (let axis = 9 * geom; axis < 9 * geom + 3; axis++) {
      const cosine =
        axes[axis] * doubles[normal] +
        axes[axis + 3] * doubles[normal + 1] +
        axes[axis + 6] * doubles[normal + 2];
      if (Math.abs(cosine) > PARALLEL) return true;
    }
    return false;
  };
  for (let depth = 0; depth < doubles.length; depth += CONTACT_DOUBLES) {
    const first = ints[2 * depth + GEOMS_INT];
    const second = ints[2 * depth + GEOMS_INT + 1];
    if (types[first] !== BOX || types[second] !== BOX) continue;
    if (isOnFace(first, depth + NORMAL_DOUBLE) || isOnFace(second, depth + NORMAL_DOUBLE))
      doubles[depth] /= 2;
  }
}

/** `mj_step2` completes the tick. */
export function prepareTick(model: MjModel, data: MjData): void {
  const stages = mujoco();
  stages.mj_checkPos(model, data);
  stages.mj_checkVel(model, data);
  stages.mj_fwdKinematics(model, data);
  stages.mj_makeM(model, data);
  stages.mj_factorM(model, data);
  stages.mj_collision(model, data);
  softenBoxFaces(model, data);
  stages.mj_makeConstraint(model, data);
  stages.mj_island(model, data);
  stages.mj_projectConstraint(model, data);
  stages.mj_transmission(model, data);
  stages.mj_fwdVelocity(model, data);
}
