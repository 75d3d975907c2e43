// Makes a robot of a URDF file. It loads the mesh readers, so import it only when a task has such a robot.
import { InputError } from "../../sim/errors.ts";
import {
  AXES,
  aboutZ,
  at,
  compose,
  cross,
  DEGREE,
  dot,
  fromRotationVector,
  invert,
  multiply,
  normalize,
  ORIGIN,
  type Pose,
  scale,
  subtract,
  toLocal,
  UP,
} from "../../sim/pose.ts";
import { ROBOTS } from "../../sim/robot/built-in.ts";
import { toolPose } from "../../sim/robot/kinematics.ts";
import { type GripperPart, type GripperSpec, type RobotSpec, USUAL_GRIP } from "../../sim/robot/spec.ts";
import { extent, spanOf } from "../../sim/shapes.ts";
import type { UrdfRobot } from "../task/robot.ts";
import { armJoints, linkNamed, posesFrom } from "./chain.ts";
import { type Joint, type Link, linksFrom, readUrdf } from "./description.ts";
import { centreOf, type FittedGripper, fitGripper, frameWith } from "./gripper.ts";
import { joined, type LinkShapes, moved, readLink } from "./link-shapes.ts";
import { withPosture } from "./posture.ts";

/** Between the base and the objects on the table. */
const BASE_MARGIN = 0.04;
/** The wrist camera is this far ahead of the hand and behind the tool point, and looks at a point this far past that. */
const CAMERA = { ahead: 0.04, behind: 0.05, aim: 0.06, fov: 75 * DEGREE };
const HALF_TURN = at(ORIGIN, [0, 0, 1, 0]);

type Shapes = Map<Link, LinkShapes>;

/** A link with all that is fixed to it, up to the next of the arm's joints. */
const rigidPart = (link: Link, next: Joint | undefined, shapes: Shapes): LinkShapes =>
  joined(
    [...posesFrom(link, next)].flatMap(([each, pose]) => {
      const own = shapes.get(each);
      return own ? [moved(own, pose)] : [];
    }),
  );

/** A joint's origin in the frame of the arm's link before it. */
function originOf(joint: Joint, before: Link): Pose {
  const [, pose] = [...posesFrom(before, joint)].find(([link]) => link.joints.includes(joint)) ?? [];
  return compose(pose ?? at(ORIGIN), joint.origin);
}

/** Where the last joint's axis leaves the last link, with z pointing out. */
function outerFace([before, last]: Joint[], shapes: Shapes): Pose {
  const own = rigidPart(last.child, undefined, shapes).corners;
  const wrist = rigidPart(before.child, last, shapes).corners;
  const behind = toLocal(originOf(last, before.child), wrist.length > 0 ? centreOf(wrist) : ORIGIN);
  const ahead = own.length > 0 ? centreOf(own) : ORIGIN;
  const out = scale(last.axis, dot(last.axis, subtract(ahead, behind)) < 0 ? -1 : 1);
  const side = normalize(cross(out, AXES[Math.abs(out[0]) < 0.9 ? 0 : 1]));
  return frameWith(scale(out, own.length > 0 ? spanOf(own, out)[1] : 0), side, out);
}

function movedPart({ solids, visuals }: GripperPart, frame: Pose): GripperPart {
  const part = moved({ solids, visuals, corners: [] }, frame);
  return { solids: part.solids, visuals: part.visuals };
}

/** A built-in robot's hand, with the back of its palm on the flange. `own` is the arm's last link. */
function borrowedHand(gripper: GripperSpec, flange: Pose, own: LinkShapes): FittedGripper {
  const tool = compose(flange, at([0, 0, -extent(gripper.palm.solids, at(ORIGIN), UP)[0]]));
  const { solids, visuals } = movedPart(own, invert(tool));
  const palm = {
    solids: [...gripper.palm.solids, ...solids],
    visuals: [...gripper.palm.visuals, ...visuals],
  };
  return { tool, gripper: { ...gripper, palm } };
}

/** The same hand, with its tool frame half a turn about z. */
const turnedRound = ({ tool, gripper }: FittedGripper): FittedGripper => ({
  tool: compose(tool, HALF_TURN),
  gripper: {
    ...gripper,
    palm: movedPart(gripper.palm, HALF_TURN),
    fingers: gripper.fingers.map((finger) => movedPart(finger, HALF_TURN)).reverse(),
  },
});

function wristCameraFor({ palm, fingers }: GripperSpec): RobotSpec["wristCamera"] {
  const near = [palm, ...fingers]
    .flatMap(({ solids }) => solids)
    .filter((solid) => extent([solid], at(ORIGIN), UP)[1] > -CAMERA.behind - CAMERA.ahead);
  const x = extent(near, at(ORIGIN), AXES[0])[1] + CAMERA.ahead;
  const tilt = fromRotationVector([0, -Math.atan2(x, CAMERA.behind + CAMERA.aim), 0]);
  return { pose: at([x, 0, -CAMERA.behind], multiply(tilt, aboutZ(Math.PI / 2))), fov: CAMERA.fov };
}

function checkedHome(degrees: readonly number[], joints: readonly Joint[]): number[] {
  if (degrees.length !== joints.length)
    throw new InputError(
      `home: expected ${joints.length} angles in degrees (${joints.map(({ name }) => name).join(", ")}), found ${degrees.length}`,
    );
  return joints.map(({ name, lower, upper }, i) => {
    const angle = degrees[i] * DEGREE;
    if (angle >= lower && angle <= upper) return angle;
    const limits = [lower, upper].map((limit) => (limit / DEGREE).toFixed(1));
    throw new InputError(
      `home: ${degrees[i]} is outside the limits of "${name}", ${limits.join(" to ")} degrees`,
    );
  });
}

/** A home that a user gives in radians, or for a folded arm, can put the hand in the table. */
function checkOverTable(robot: RobotSpec): void {
  const { palm, fingers } = robot.gripper;
  const solids = [palm, ...fingers].flatMap((part) => part.solids);
  if (extent(solids, toolPose(robot, robot.home), UP)[0] < 0)
    throw new InputError("home: at these angles, which are degrees, the hand is in the table");
}

async function readRobot(given: UrdfRobot): Promise<RobotSpec> {
  const { name, root: top } = readUrdf(given.urdf);
  const root = given.base ? linkNamed(top, given.base, "base") : top;
  const flange = given.flange ? linkNamed(root, given.flange, "flange") : undefined;
  const joints = armJoints(root, flange);
  const home = given.home && checkedHome(given.home, joints);
  const last = joints[joints.length - 1];
  const shapes: Shapes = new Map();
  const readShapes = async (from: Link): Promise<void> => {
    for (const link of linksFrom(from)) shapes.set(link, await readLink(link, given.packages));
  };
  await readShapes(root);

  const mount = (flange && posesFrom(last.child).get(flange)) ?? outerFace(joints.slice(-2), shapes);
  const borrowed = Object.values(ROBOTS).find((robot) => robot.name === given.gripper)?.gripper;
  if (given.gripper && !borrowed) {
    const { root: child } = readUrdf(given.gripper);
    await readShapes(child);
    last.child.joints.push({ ...last, type: "fixed", origin: mount, child });
  }
  const hand = borrowed
    ? borrowedHand(borrowed, mount, rigidPart(last.child, undefined, shapes))
    : fitGripper(last, shapes);

  const bodies = [root, ...joints.map(({ child }) => child)];
  // The last link is part of the palm.
  const parts = bodies.map((link, i) =>
    i < joints.length ? rigidPart(link, joints[i], shapes) : joined([]),
  );
  const [base, ...links] = parts.map(({ visuals, solids }, i) => ({ name: bodies[i].name, visuals, solids }));
  const front = parts[0].corners.reduce(
    (most, [x, y]) => (x > 0 ? Math.max(most, Math.hypot(x, y)) : most),
    0,
  );
  const variants = [hand, turnedRound(hand)].map(
    ({ tool, gripper }): RobotSpec => ({
      name: given.name ?? name,
      base: { ...base, radius: front + BASE_MARGIN },
      links: joints.map((joint, i) => {
        const { axis, lower, upper, maxSpeed } = joint;
        return { ...links[i], origin: originOf(joint, bodies[i]), axis, lower, upper, maxSpeed };
      }),
      tool,
      gripper: { ...gripper, ...(given.grip && { grip: { ...USUAL_GRIP, ...gripper.grip, ...given.grip } }) },
      wristCamera: wristCameraFor(gripper),
      home: [],
      reach: [0, 0],
      yawRange: [0, 0],
    }),
  );
  if (home) checkOverTable({ ...variants[0], home });
  const robot = withPosture(variants, home);
  return { ...robot, reach: given.reach ?? robot.reach };
}

/** Its errors begin with the place that names the URDF. */
export const urdfRobot = (given: UrdfRobot): Promise<RobotSpec> =>
  readRobot(given).catch((thrown) => {
    throw thrown instanceof InputError ? new InputError(`${given.source}: ${thrown.message}`) : thrown;
  });
