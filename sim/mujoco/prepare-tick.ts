// The first half of a tick, as `mj_step1` but with the contacts of the MuJoCo 2.3 that LIBERO was made on.
// Where a face of a box touches another box, that gave half the true depth. Nearly all of LIBERO's colliders are boxes,
// so the true depth would make its scenes twice as stiff.
import type { MjData, MjModel } from "@mujoco/mujoco";
import { CONTACT } from "./contacts.ts";
import { heapOf, mujoco } from "./mujoco.ts";
import type { Parking } from "./parking.ts";
import type { Views } from "./views.ts";

const BOX = 6;
/** The least cosine between a contact's normal and a face's. */
const PARALLEL = 1 - 1e-9;

function isOnFace(axes: Float64Array, geom: number, doubles: Float64Array, normal: number): boolean {
  for (let axis = 9 * geom; axis < 9 * geom + 3; axis++) {
    const cosine =
      axes[axis] * doubles[normal] +
      axes[axis + 3] * doubles[normal + 1] +
      axes[axis + 6] * doubles[normal + 2];
    if (Math.abs(cosine) > PARALLEL) return true;
  }
  return false;
}

function softenBoxFaces({ arena, geom_xmat: axes, geom_type: types }: Views, contacts: number): void {
  const { doubles, ints } = heapOf(arena);
  for (let i = 0, depth = arena.byteOffset / 8; i < contacts; i++, depth += CONTACT.doubles) {
    const first = ints[2 * depth + CONTACT.geomsInt];
    const second = ints[2 * depth + CONTACT.geomsInt + 1];
    if (types[first] !== BOX || types[second] !== BOX) continue;
    const normal = depth + CONTACT.normal;
    if (isOnFace(axes, first, doubles, normal) || isOnFace(axes, second, doubles, normal))
      doubles[depth] /= 2;
  }
}

/** `mj_step2` completes the tick. */
export function prepareTick(model: MjModel, data: MjData, views: () => Views, parking?: Parking): void {
  const stages = mujoco();
  stages.mj_checkPos(model, data);
  stages.mj_checkVel(model, data);
  stages.mj_fwdKinematics(model, data);
  stages.mj_makeM(model, data);
  stages.mj_factorM(model, data);
  parking?.wakeNear();
  stages.mj_collision(model, data);
  softenBoxFaces(views(), data.ncon);
  stages.mj_makeConstraint(model, data);
  stages.mj_island(model, data);
  stages.mj_projectConstraint(model, data);
  stages.mj_transmission(model, data);
  stages.mj_fwdVelocity(model, data);
}
