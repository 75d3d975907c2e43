// The robot and the cameras of an exported model.
import {
  type Anchor,
  bodyFrame,
  fingerFrame,
  framePoses,
  handFrame,
  linkFrame,
  WORLD_FRAME,
} from "../../sim/frames.ts";
import { idOf, inherited, ROBOT_PARTS } from "../../sim/mujoco/model.ts";
import { at, compose, invert, ORIGIN, type Pose } from "../../sim/pose.ts";
import { linkPoses } from "../../sim/robot/kinematics.ts";
import { PANDA } from "../../sim/robot/panda.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { CameraSpec } from "../../sim/spec.ts";
import type { Bodies } from "./bodies.ts";
import type { PosedModel } from "./posed-model.ts";

/** MuJoCo's cameras look along -z, with y up. */
const TO_OUR_CAMERA = at(ORIGIN, [1, 0, 0, 0]);
const ARM = PANDA.links.length;

const jointsOf = ({ data }: PosedModel): number[] => [...data.qpos.subarray(0, ARM)];

/** robosuite reports the position of a site between the fingers, and the orientation of the hand's body. */
const handOf = (posed: PosedModel): Pose =>
  at(
    posed.poseOf("site", idOf(posed.model, "SITE", ROBOT_PARTS.toolSite)).position,
    posed.bodyPose(posed.bodyId(ROBOT_PARTS.hand)).orientation,
  );

function cameraOf(posed: PosedModel, name: string, frame: Pose): Omit<CameraSpec, "mount"> {
  const id = idOf(posed.model, "CAMERA", name);
  const pose = compose(invert(frame), compose(posed.poseOf("cam", id), TO_OUR_CAMERA));
  return { pose, fov: (posed.model.cam_fovy[id] * Math.PI) / 180 };
}

export const mainCamera = (posed: PosedModel): CameraSpec => ({
  mount: "world",
  ...cameraOf(posed, "agentview", at(ORIGIN)),
});

/** Our Panda's links are robosuite's, and its hand differs by millimetres. The look draws it, so it has no visuals. */
export function robotOf(posed: PosedModel, home: number[]): RobotSpec {
  const bare = <Part>(part: Part): Part => ({ ...part, visuals: [] });
  const { base, links, gripper } = PANDA;
  return {
    ...PANDA,
    base: bare(base),
    links: links.map(bare),
    tool: compose(invert(linkPoses(PANDA, jointsOf(posed))[ARM - 1]), handOf(posed)),
    gripper: { ...gripper, palm: bare(gripper.palm), fingers: gripper.fingers.map(bare) },
    wristCamera: cameraOf(posed, "robot0_eye_in_hand", handOf(posed)),
    home,
  };
}

/** Where each of MuJoCo's bodies is in the frame that it moves with, by its name. */
export function anchorsOf(posed: PosedModel, robot: RobotSpec, bodies: Bodies): Map<string, Anchor> {
  const { model, data } = posed;
  const frames = new Map([
    ...robot.links.map((_, i) => [model.jnt_bodyid[i], linkFrame(i)] as const),
    [posed.bodyId(ROBOT_PARTS.hand), handFrame(robot)],
    ...ROBOT_PARTS.fingers.map((name, i) => [posed.bodyId(name), fingerFrame(robot, i)] as const),
    ...bodies.sources.map(({ id }, i) => [id, bodyFrame(robot, i)] as const),
  ]);
  const fingers = [data.qpos[ARM], -data.qpos[ARM + 1]] as const;
  const state = {
    joints: jointsOf(posed),
    hand: handOf(posed),
    fingers,
    opening: 0,
    gripper: 0,
    grasping: false,
  };
  const poses = framePoses({ robot }, { robot: state, bodies: bodies.specs.map(({ pose }) => pose) });
  return new Map(
    Array.from({ length: model.nbody }, (_, id) => {
      const frame = inherited(model, frames, id) ?? WORLD_FRAME;
      return [posed.bodyName(id), { frame, pose: compose(invert(poses[frame]), posed.bodyPose(id)) }];
    }),
  );
}
