import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Euler, Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { sceneFromStored, sceneToStore } from "../../results/store/format/projection.ts";
import { storedScene } from "../../results/store/format/scene.ts";
import { placeScene } from "../../scenes/placement/place.ts";
import { loadTasks } from "../../scenes/task/library.ts";
import { AXES, at, ORIGIN, rotate, UP } from "../../sim/pose.ts";
import { linkPoses, toolPose } from "../../sim/robot/kinematics.ts";
import { extent } from "../../sim/shapes.ts";
import { newFile, newFolder } from "../support/files.js";
import { solves } from "../support/solves.js";
import { ARM, armXml, LINKAGE_HAND, robotXml } from "../support/urdf.js";

/** `files` stand beside the setup, by name. */
async function taskWith(files, robot = {}, folder = newFolder()) {
  for (const [name, content] of Object.entries(files)) newFile(name, content, folder);
  const setup = newFile("lab.yaml", `robot: ${JSON.stringify({ urdf: "arm.urdf", ...robot })}`, folder);
  return (await loadTasks(undefined, ["cube-in-bowl"], setup))[0];
}

const sizeOf = (solids) =>
  AXES.map((axis) => extent(solids, at(ORIGIN), axis).map((value) => Math.round(1000 * value) + 0));

test("an arm from URDF has the file's kinematics, starts pointing down, is stored whole, and solves a task", async () => {
  const task = await taskWith({ "arm.urdf": `\ufeff${armXml().replaceAll("\n", "\r\n")}` });
  const { robot } = task;
  const angles = [0.3, -0.7, 1.1, 0.5, -0.9, 2];
  const last = ARM.reduce(
    (matrix, { xyz, rpy, axis }, i) =>
      matrix
        .multiply(new Matrix4().makeRotationFromEuler(new Euler(...rpy, "ZYX")).setPosition(...xyz))
        .multiply(new Matrix4().makeRotationAxis(new Vector3(...axis), angles[i])),
    new Matrix4(),
  );
  // The flange, the hand, and back from the fingers' ends.
  const tool = new Vector3(0, 0, 0.02 + 0.1 - 0.009).applyMatrix4(last);
  expect(tool.distanceTo(new Vector3(...toolPose(robot, angles).position))).toBeLessThan(1e-9);
  expect(robot.gripper.maxOpening).toBeCloseTo(0.07, 6);
  expect(rotate(toolPose(robot, robot.home).orientation, UP)[2]).toBeCloseTo(-1, 3);
  expect(linkPoses(robot, robot.home)[2].position[2]).toBeGreaterThan(0.4);

  const scene = placeScene(task, 0);
  const stored = sceneFromStored(storedScene.parse(sceneToStore(scene))).world.robot;
  expect(stored.links.map(({ solids }) => solids)).toEqual(robot.links.map(({ solids }) => solids));
  expect(await solves(scene)).toBe(true);
});

test("a linkage gripper from a file of its own is put on the flange, and opens as far as its knuckles swing", async () => {
  const files = { "arm.urdf": armXml({ hand: null }), "hand.urdf": robotXml(LINKAGE_HAND) };
  const home = [0, 10, 90, 0, 60, 0];
  const { robot } = await taskWith(files, { gripper: "hand.urdf", home, grip: { force: 15 } });
  expect(robot.gripper.maxOpening).toBeCloseTo(2 * 0.05 * Math.sin(0.8), 3);
  expect(robot.tool.position[2]).toBeCloseTo(0.02 + 0.04 + 0.05 + 0.05 - 0.009, 6);
  expect(sizeOf(robot.gripper.fingers[0].solids)).toEqual([
    [-10, 10],
    [0, 10],
    [-41, 9],
  ]);
  expect(robot.home[2]).toBeCloseTo(Math.PI / 2, 9);
  expect(robot.gripper.grip.force).toBe(15);
});

/** A red pyramid on a square of 10 cm, in centimetres, which a node moves 2 cm along x. */
const PYRAMID = `<COLLADA><asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_effects><effect id="e"><diffuse><color>1 0 0 1</color></diffuse></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh>
<source id="s"><float_array>-5 -5 0 5 -5 0 5 5 0 -5 5 0 0 0 8</float_array></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist count="5" material="paint"><input semantic="VERTEX" source="#v" offset="0"/>
<vcount>4 3 3 3 3</vcount><p>3 2 1 0 0 1 4 1 2 4 2 3 4 3 0 4</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node><matrix>1 0 0 2 0 1 0 0 0 0 1 0 0 0 0 1</matrix>
<instance_geometry url="#g"><instance_material symbol="paint" target="#m"/></instance_geometry></node></visual_scene></library_visual_scenes>
</COLLADA>`;

test("a COLLADA mesh is found in its package, and has its unit, its node's place, the URDF's scale and its colour", async () => {
  const folder = newFolder();
  mkdirSync(join(folder, "arm_description"));
  const base = '<mesh filename="package://arm_description/base.dae" scale="-1 1 1"/>';
  const files = { "arm.urdf": armXml({ base, hand: null }), "arm_description/base.dae": PYRAMID };
  const { robot } = await taskWith(files, { gripper: "WidowX", grip: { speed: 0.05 } }, folder);
  expect(sizeOf(robot.base.solids)).toEqual([
    [-70, 30],
    [-50, 50],
    [0, 80],
  ]);
  expect(robot.base.visuals).toMatchObject([{ shape: { type: "stored" }, color: "#ff0000" }]);
  expect(robot.gripper.maxOpening).toBe(0.074);
  expect(robot.gripper.grip).toEqual({ force: 20, speed: 0.05 });
});

const changed = (from, to) => armXml().replace(from, to);
const withMesh = (name) => armXml({ base: `<mesh filename="${name}"/>` });

test.each([
  [armXml(), { urdf: "other.urdf" }, /lab\.yaml:1: robot: .*other\.urdf: no such file/],
  [armXml(), { flnge: "link6" }, /unknown key "flnge". Did you mean "flange"/],
  [armXml(), { reach: [20, 60] }, /reach.*the unit is metres/],
  [armXml(), { flange: "lnk6" }, /flange: unknown link "lnk6". Did you mean "link6"/],
  [armXml(), { flange: "link3" }, /its arm has 3 joints/],
  [armXml(), { home: [0, 0] }, /home: expected 6 angles in degrees/],
  [armXml(), { home: [0, 200, 0, 0, 0, 0] }, /200 is outside the limits of "to_link2"/],
  [armXml(), { home: [0, 120, 0, 0, 0, 0] }, /the hand is in the table/],
  [armXml({ hand: null }), {}, /no parallel gripper was found past "to_link6".*gripper: panda/],
  [changed("</robot>", ""), {}, /arm\.urdf: it is not valid XML/],
  [changed("<link ", '<xacro:include filename="a"/><link '), {}, /xacro FILE > arm\.urdf/],
  [
    changed('xyz="0 0 0.1"', 'xyz="0 0 0,1"'),
    {},
    /arm\.urdf:5: xyz="0 0 0,1" should be 3 numbers, with decimal points/,
  ],
  [changed('type="revolute"', 'type="prismatic"'), {}, /arm\.urdf:5: "to_link1" is prismatic/],
  [changed('lower="-3" upper="3"', 'lower="0" upper="0"'), {}, /"to_link1" has the limits 0 and 0/],
  [changed('<parent link="link2"/>', '<parent link="link4"/>'), {}, /no joints lead from "link0" to "link3"/],
  [withMesh("package://elsewhere/base.stl"), {}, /arm\.urdf:3: the mesh .*packages: \{ elsewhere: FOLDER \}/],
  [withMesh("huge.dae"), {}, /it is 10 m across. If it is in millimetres/],
])("a faulty robot is refused with its cause (%#)", async (xml, robot, message) => {
  const files = { "arm.urdf": xml, "huge.dae": PYRAMID.replace('meter="0.01"', 'meter="1"') };
  await expect(taskWith(files, robot)).rejects.toThrow(message);
});
