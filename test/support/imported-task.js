// A small made-up suite in the form that LIBERO's exporter gives. It has robosuite's names, and nothing else of LIBERO's.
import { PANDA } from "../../dist/sim/robot/panda.js";

/** The robot's base, level with the table. */
export const ORIGIN = [-0.6, 0, 0.9];
export const HOME = [0, -0.2, 0, -2.4, 0, 2.2, Math.PI / 4];
export const STARTS = 3;
/** In our frame. Each start moves the block and the chest 1 cm further along y. */
export const PLACES = { block: [0.5, -0.05], mat: [0.5, 0.12], chest: [0.5, -0.38], hob: [0.3, 0.35] };

const inWorld = ([x, y], z) => [x + ORIGIN[0], y + ORIGIN[1], z + ORIGIN[2]];
const text = (numbers) => numbers.join(" ");
const mass = (kilograms, inertia) =>
  `<inertial pos="0 0 0" mass="${kilograms}" diaginertia="${text([inertia, inertia, inertia])}"/>`;

/** Boxes, by body: half sizes, position and colour. */
const BOXES = [
  ["table", [0.7, 0.7, 0.02], [0, 0, -0.02], [0.7, 0.6, 0.4]],
  ["robot0_right_hand", [0.03, 0.08, 0.02], [0, 0, 0.03], [0.9, 0.9, 0.9]],
  ["gripper0_leftfinger", [0.01, 0.005, 0.025], [0, 0.005, 0.08], [0.2, 0.2, 0.2]],
  ["gripper0_rightfinger", [0.01, 0.005, 0.025], [0, -0.005, 0.08], [0.2, 0.2, 0.2]],
  ["block_1_main", [0.02, 0.02, 0.02], [0, 0, 0], [0.9, 0.1, 0.1]],
  ["mat_1_main", [0.06, 0.06, 0.004], [0, 0, 0], [0.1, 0.2, 0.9]],
  ["chest_1_main", [0.1, 0.08, 0.005], [0, 0, 0.16], [0.4, 0.3, 0.2]],
  ["chest_1_top", [0.08, 0.07, 0.004], [0, 0, 0.09], [0.5, 0.4, 0.3]],
  ["chest_1_top", [0.03, 0.005, 0.005], [0, 0.1, 0.12], [0.1, 0.1, 0.1]],
  ["chest_1_bottom", [0.08, 0.07, 0.004], [0, 0, 0.01], [0.5, 0.4, 0.3]],
  ["hob_1_main", [0.06, 0.06, 0.01], [0.1, 0, 0.01], [0.3, 0.3, 0.3]],
  ["hob_1_knob", [0.025, 0.006, 0.02], [0, 0, 0.025], [0.8, 0.8, 0.1]],
];

const body = (name, attributes, ...inside) =>
  `<body name="${name}" ${attributes}>${inside.join("")}${BOXES.filter(([owner]) => owner === name)
    .map(
      ([, size, position]) =>
        `<geom type="box" size="${text(size)}" pos="${text(position)}" friction="1.5 0.05 0.001"/>`,
    )
    .join("")}</body>`;

const finger = (name, range) =>
  body(
    name,
    "",
    mass(0.1, 0.01),
    `<joint name="${name}" type="slide" axis="0 1 0" range="${range}" damping="100" armature="1"/>`,
  );

const HAND = body(
  "robot0_right_hand",
  `pos="0 0 0.107" euler="0 0 ${-Math.PI / 4}"`,
  mass(0.5, 0.05),
  `<site name="gripper0_grip_site" pos="0 0 0.097"/>`,
  `<camera name="robot0_eye_in_hand" pos="0.05 0 0" xyaxes="0 1 0 1 0 0" fovy="75"/>`,
  finger("gripper0_leftfinger", "0 0.04"),
  finger("gripper0_rightfinger", "-0.04 0"),
);

const ARM = PANDA.links.reduceRight((inner, { origin, lower, upper }, i) => {
  const [x, y, z, w] = origin.orientation;
  const joint = `<joint name="joint${i}" range="${lower} ${upper}" armature="1" damping="0.1"/>`;
  return body(
    `link${i}`,
    `pos="${text(origin.position)}" quat="${text([w, x, y, z])}"`,
    mass(2, 0.2),
    joint,
    inner,
  );
}, HAND);

const drawer = (name, ...more) =>
  body(
    name,
    "",
    mass(1, 0.1),
    `<joint name="${name}" type="slide" axis="0 -1 0" range="-0.12 0.01" damping="30"/>`,
    ...more,
  );

const MOTORS = [
  ...PANDA.links.map((_, i) => `<motor joint="joint${i}" ctrlrange="-80 80"/>`),
  ...["left", "right"].map(
    (side) => `<position joint="gripper0_${side}finger" kp="1000" forcerange="-20 20"/>`,
  ),
];

const MJCF = `<mujoco><compiler angle="radian"/><option cone="elliptic" impratio="20"/><worldbody>
  <camera name="agentview" pos="0.65 0 1.6" xyaxes="0 1 0 -0.63 0 0.78" fovy="45"/>
  ${body("table", `pos="0 0 ${ORIGIN[2]}"`, `<site name="main_table_corner_region" pos="${text([0.6 + ORIGIN[0], 0.25, 0])}"/>`)}
  ${body("robot0_base", `pos="${text(ORIGIN)}"`, ARM)}
  ${body("block_1_main", "", mass(0.03, 1e-5), "<freejoint/>")}
  ${body("mat_1_main", "", mass(0.1, 2e-4), "<freejoint/>")}
  ${body("chest_1_main", "", drawer("chest_1_top", `<site name="chest_1_top_region" pos="0 0 0.12"/>`), drawer("chest_1_bottom"))}
  ${body("hob_1_main", "", body("hob_1_knob", "", mass(0.5, 0.01), `<joint name="hob_1_knob" range="-0.01 2" damping="0.1"/>`))}
</worldbody><contact><exclude body1="gripper0_leftfinger" body2="gripper0_rightfinger"/></contact>
<actuator>${MOTORS.join("")}</actuator></mujoco>`;

/** Where each part's position is in a start's `qpos`. */
export const QPOS = { block: 9, mat: 16, top: 23, bottom: 24, knob: 25 };

function startAt(seed) {
  const shifted = ([x, y]) => [x, y + 0.01 * seed];
  const level = [1, 0, 0, 0];
  const objects = [...inWorld(shifted(PLACES.block), 0.05), ...level, ...inWorld(PLACES.mat, 0.02), ...level];
  return {
    qpos: [...HOME, 0.02, -0.02, ...objects, 0, 0, 0],
    qvel: Array(24).fill(0),
    fixtures: {
      chest_1_main: [...inWorld(shifted(PLACES.chest), 0), ...level],
      hob_1_main: [...inWorld(PLACES.hob, 0), ...level],
    },
  };
}

const grey = (level) => [level, level, level];
const LOOK = {
  geoms: BOXES.map(([body, size, position, color]) => ({
    body,
    pose: { position, orientation: [0, 0, 0, 1] },
    shape: "box",
    size,
    material: { rgba: [...color, 1], emission: 0, specular: 0.2, shininess: 0.5, reflectance: 0 },
  })),
  lights: [{ ambient: grey(0), diffuse: grey(0.6), specular: grey(0.2), direction: [0, 0, -1] }],
  headlight: { ambient: grey(0.1), diffuse: grey(0.4), specular: grey(0.2) },
  sky: grey(0.8),
  near: 0.01,
};

const place = (predicate, destination) => ({ predicate, object: "block_1", destination });
const joint = (predicate, object, joints, threshold, above) => ({
  predicate,
  object,
  joints,
  threshold,
  above,
});

const GOALS = {
  put_the_block_on_the_mat: [place("on", { object: "mat_1" })],
  put_the_block_in_the_corner: [
    place("on", { object: null, region: { site: "main_table_corner_region", size: [0.05, 0.05, 0.007] } }),
  ],
  open_the_top_drawer_and_put_the_block_in_it: [
    joint("open", "chest_1", ["chest_1_top"], -0.1, false),
    place("in", { object: "chest_1", region: { site: "chest_1_top_region", size: [0.08, 0.07, 0.03] } }),
  ],
  turn_on_the_hob: [joint("turnon", "hob_1", ["hob_1_knob"], 0.5, true)],
};

export const TASK_NAMES = Object.keys(GOALS);

export const exportedTask = (name) => ({
  instruction: name.replaceAll("_", " "),
  mjcf: MJCF,
  home: HOME,
  objects: ["block_1", "mat_1", "chest_1", "hob_1"].map((name) => ({ name, body: `${name}_main` })),
  goals: GOALS[name],
  starts: Array.from({ length: STARTS }, (_, seed) => startAt(seed)),
  look: LOOK,
});
