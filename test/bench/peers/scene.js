// Describes one of our episodes for mujoco_model.py: the bodies, what is drawn, and the path of the hand.
import { Euler, Quaternion, SRGBColorSpace } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { FAR, NEAR } from "../../../dist/sim/camera.js";
import { FINGERS, HAND, PHYSICS_HZ } from "../../../dist/sim/rapier/settings.js";
import { SceneGraph } from "../../../dist/sim/render/graph.js";
import { CLOSE } from "../../../dist/sim/robot/action-spaces.js";
import { linkPoses } from "../../../dist/sim/robot/kinematics.js";
import { FINGER_SIDES } from "../../../dist/sim/robot/spec.js";
import { CONTROL_HZ } from "./episode.js";

/** Our texture is linear and MuJoCo's is sRGB. */
const GAMMA = 2.2;

function inGroupFrame(mesh) {
  mesh.updateMatrix();
  const geometry = mesh.geometry.clone().applyMatrix4(mesh.matrix);
  if (!mesh.material.map) geometry.deleteAttribute("uv");
  if (!geometry.index) geometry.setIndex([...Array(geometry.attributes.position.count).keys()]);
  return geometry;
}

/** A rigid group's triangles, as one mesh for each colour, which spares MuJoCo draw calls. */
function meshesOf(meshes) {
  const colorOf = (mesh) => mesh.material.color.getHex();
  return [...new Set(meshes.map(colorOf))].map((hex) => {
    const alike = meshes.filter((mesh) => colorOf(mesh) === hex);
    const { attributes, index } = mergeGeometries(alike.map(inGroupFrame));
    const { r, g, b } = alike[0].material.color.getRGB({}, SRGBColorSpace);
    return {
      color: [r, g, b],
      positions: [...attributes.position.array],
      normals: [...attributes.normal.array],
      uvs: attributes.uv && [...attributes.uv.array],
      corners: [...index.array],
    };
  });
}

function looksOf(world) {
  const { drawables } = new SceneGraph(world);
  const groups = [...new Set(drawables.map(({ mesh }) => mesh.parent))];
  const [table, base, ...moving] = groups.map((group) => meshesOf(group.children));
  const { data, width } = drawables[0].mesh.material.map.image;
  const greys = [...data.filter((_, i) => i % 4 === 0)].map((grey) =>
    Math.round(255 * (grey / 255) ** (1 / GAMMA)),
  );
  return {
    fixed: [...table, ...base],
    links: moving.slice(0, world.robot.links.length),
    /** The palm, the fingers, then the bodies. */
    parts: moving.slice(world.robot.links.length),
    texture: { side: width, greys },
    cameras: world.cameras,
    light: world.light,
    near: NEAR,
    far: FAR,
  };
}

/** Position, yaw, pitch and roll, then each finger's travel. Closing fingers aim past where ours were, and so squeeze. */
function servoTargets({ robot: { hand, opening, gripper } }) {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...hand.orientation), "ZYX");
  const travel = opening / 2 - (gripper === CLOSE ? FINGERS.force / FINGERS.stiffness : 0);
  return [...hand.position, z, y, x, travel, travel];
}

/** Each link's position and its quaternion, with w first. */
const linksAt = (world, { robot }) =>
  linkPoses(world.robot, robot.joints).map(({ position, orientation: [x, y, z, w] }) => [
    ...position,
    w,
    x,
    y,
    z,
  ]);

export function describeEpisode({ world }, steps) {
  return {
    physicsHz: PHYSICS_HZ,
    controlHz: CONTROL_HZ,
    friction: world.table.friction,
    hand: { ...HAND, solid: world.robot.gripper.palm.solids[0] },
    fingers: {
      ...FINGERS,
      sides: FINGER_SIDES,
      solids: world.robot.gripper.fingers.map(({ solids }) => solids[0]),
    },
    bodies: world.bodies.map(({ visuals: _, ...body }, i) => ({
      ...body,
      end: steps.at(-1).bodies[i].position,
    })),
    looks: looksOf(world),
    targets: steps.map(servoTargets),
    links: steps.map((step) => linksAt(world, step)),
  };
}
