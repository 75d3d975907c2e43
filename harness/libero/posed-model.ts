// An exported model as it stands in its first start, read in our frame: that of the robot's base.
import type { MjData, MjModel } from "@mujoco/mujoco";
import { compile, idOf, ROBOT_PARTS } from "../../sim/mujoco/model.ts";
import { mujoco, quaternionAt, vectorAt } from "../../sim/mujoco/mujoco.ts";
import { at, compose, type Pose, subtract, type Vec3 } from "../../sim/pose.ts";
import type { ExportedTask } from "./exported.ts";

/** Call `free` when done. */
export class PosedModel {
  readonly model: MjModel;
  readonly data: MjData;
  readonly origin: Vec3;

  constructor({ mjcf, starts: [start] }: ExportedTask) {
    this.model = compile(mjcf);
    this.data = new (mujoco().MjData)(this.model);
    try {
      for (const [name, pose] of Object.entries(start.fixtures)) {
        this.model.body_pos.set(pose.slice(0, 3), 3 * this.bodyId(name));
        this.model.body_quat.set(pose.slice(3), 4 * this.bodyId(name));
      }
      this.data.qpos.set(start.qpos);
      mujoco().mj_kinematics(this.model, this.data);
      this.origin = vectorAt(this.data.xpos, this.bodyId(ROBOT_PARTS.base));
    } catch (thrown) {
      this.free();
      throw thrown;
    }
  }

  free(): void {
    this.data.delete();
    this.model.delete();
  }

  bodyId(name: string): number {
    return idOf(this.model, "BODY", name);
  }

  bodyName(id: number): string {
    return mujoco().mj_id2name(this.model, mujoco().mjtObj.mjOBJ_BODY.value, id);
  }

  bodyPose(id: number): Pose {
    return at(subtract(vectorAt(this.data.xpos, id), this.origin), quaternionAt(this.data.xquat, id));
  }

  /** The pose of a geom, site or camera. */
  poseOf(kind: "geom" | "site" | "cam", id: number): Pose {
    const { model } = this;
    const local = at(vectorAt(model[`${kind}_pos`], id), quaternionAt(model[`${kind}_quat`], id));
    return compose(this.bodyPose(model[`${kind}_bodyid`][id]), local);
  }
}
