// A made-up six-joint arm as URDF, with frames turned about all three axes as real files have them.
const shapes = (geometry, origin = "") =>
  ["visual", "collision"].map((tag) => `<${tag}>${origin}<geometry>${geometry}</geometry></${tag}>`).join("");
const boxAt = (size, xyz) => shapes(`<box size="${size}"/>`, `<origin xyz="${xyz}"/>`);
const link = (name, inside = "") => `<link name="${name}">${inside}</link>`;
const joint = (parent, child, type, origin, more = "") =>
  `<joint name="to_${child}" type="${type}"><parent link="${parent}"/><child link="${child}"/><origin ${origin}/>${more}</joint>`;
const moving = (axis, lower, upper) =>
  `<axis xyz="${axis}"/><limit lower="${lower}" upper="${upper}" velocity="3"/>`;

/** Each joint's place, turn and axis. With all at 0, the arm points straight up. */
export const ARM = [
  { xyz: [0, 0, 0.1], rpy: [0, 0, 0], axis: [0, 0, 1] },
  { xyz: [0, 0, 0.1], rpy: [-Math.PI / 2, 0, 0], axis: [0, 0, 1] },
  { xyz: [0, -0.35, 0], rpy: [Math.PI / 2, 0, 0], axis: [0, 1, 0] },
  { xyz: [0, 0, 0.2], rpy: [0, 0, 0], axis: [0, 0, 1] },
  { xyz: [0, 0, 0.15], rpy: [0.5, 0.4, 0.3], axis: [0, 1, 0] },
  { xyz: [0, 0, 0.06], rpy: [0, 0, 0], axis: [0, 0, 1] },
];
const LINKS = [
  boxAt("0.06 0.06 0.1", "0 0 0.05"),
  boxAt("0.05 0.35 0.05", "0 -0.175 0"),
  boxAt("0.05 0.05 0.2", "0 0 0.1"),
  boxAt("0.04 0.04 0.15", "0 0 0.075"),
  boxAt("0.04 0.04 0.06", "0 0 0.03"),
  shapes('<cylinder radius="0.02" length="0.02"/>', '<origin xyz="0 0 0.01"/>'),
];

/** Its fingers open along x to 70 mm, and end 100 mm from its back. They have joints of their own. */
export const SLIDING_HAND = [
  link("palm", boxAt("0.1 0.04 0.05", "0 0 0.025")),
  link("left", boxAt("0.01 0.02 0.05", "0.005 0 0.025")),
  link("right", boxAt("0.01 0.02 0.05", "-0.005 0 0.025")),
  joint("palm", "left", "prismatic", 'xyz="0 0 0.05"', moving("1 0 0", 0, 0.035)),
  joint("palm", "right", "prismatic", 'xyz="0 0 0.05"', moving("1 0 0", -0.035, 0)),
];

/** Each finger hangs on a 50 mm knuckle that swings out by 0.8 rad, and a mimic joint keeps it parallel. */
export const LINKAGE_HAND = [
  link("palm", boxAt("0.04 0.06 0.04", "0 0 0.02")),
  ...[1, -1].flatMap((side) => [
    link(`knuckle${side}`, boxAt("0.01 0.004 0.04", "0 0 0.02")),
    link(`pad${side}`, boxAt("0.02 0.01 0.05", `0 ${side * 0.005} 0.025`)),
    joint(
      "palm",
      `knuckle${side}`,
      "revolute",
      'xyz="0 0 0.04"',
      moving(`${-side} 0 0`, 0, 0.8) + (side < 0 ? '<mimic joint="to_knuckle1"/>' : ""),
    ),
    joint(
      `knuckle${side}`,
      `pad${side}`,
      "revolute",
      'xyz="0 0 0.05"',
      `${moving(`${-side} 0 0`, -0.8, 0)}<mimic joint="to_knuckle1" multiplier="-1"/>`,
    ),
  ]),
];

export const robotXml = (lines) =>
  `<?xml version="1.0"?>\n<robot name="made-up">\n${lines.join("\n")}\n</robot>`;

/** `base` is the geometry of its base. With no `hand`, it ends at its last link. */
export const armXml = ({ hand = SLIDING_HAND, base = '<box size="0.1 0.1 0.1"/>' } = {}) =>
  robotXml([
    link("link0", shapes(base)),
    ...ARM.flatMap(({ xyz, rpy, axis }, i) => [
      link(`link${i + 1}`, LINKS[i]),
      joint(
        `link${i}`,
        `link${i + 1}`,
        "revolute",
        `xyz="${xyz.join(" ")}" rpy="${rpy.join(" ")}"`,
        moving(axis.join(" "), -3, 3),
      ),
    ]),
    ...(hand ? [...hand, joint("link6", "palm", "fixed", 'xyz="0 0 0.02"')] : []),
  ]);
