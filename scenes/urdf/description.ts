// Reads a URDF file as a tree of links and joints. Masses, transmissions and simulators' own tags are left out.
import { readFileSync, statSync } from "node:fs";
import { SRGBColorSpace } from "three";
import { InputError, messageOf, suggest } from "../../sim/errors.ts";
import { AXES, aboutAxis, at, length, multiply, normalize, type Pose, type Vec3 } from "../../sim/pose.ts";
import type { Shape } from "../../sim/shapes.ts";
import { hexOf } from "../catalogue/mesh-formats/part.ts";
import { attributeOf, childOf, childrenOf, type Element, numbersIn, parseXml } from "./xml.ts";

const MAX_BYTES = 5e6;
const MAX_LINKS = 500;
const JOINT_TYPES = ["fixed", "revolute", "continuous", "prismatic", "floating", "planar"];
/** A continuous joint gets this many radians to each side, and one with no speed limit this many a second. */
const [FULL_TURN, USUAL_SPEED] = [2 * Math.PI, Math.PI];

export interface MeshReference {
  type: "file";
  /** As it is written in `urdf`. */
  name: string;
  urdf: string;
  scale: Vec3;
}

export interface Geometry {
  shape: Shape | MeshReference;
  pose: Pose;
  color?: string;
  /** `file:line`. */
  where: string;
}

export interface Link {
  name: string;
  visuals: Geometry[];
  collisions: Geometry[];
  /** Those to its children. */
  joints: Joint[];
}

export interface Joint {
  name: string;
  type: string;
  origin: Pose;
  axis: Vec3;
  lower: number;
  upper: number;
  maxSpeed: number;
  mimic?: { leader: Joint; multiplier: number; offset: number };
  child: Link;
  where: string;
}

class UrdfFile {
  readonly root: Element;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile())
      throw new InputError(
        `${path}: no such file. Its path counts from the folder of the file that names it`,
      );
    if (stats.size > MAX_BYTES)
      throw new InputError(`${path}: it is over the limit of ${MAX_BYTES / 1e6} MB`);
    const bytes = readFileSync(path);
    if (/<xacro:|\$\{/.test(bytes.toString().replace(/<!--.*?-->/gs, "")))
      throw new InputError(`${path}: it has xacro macros. Expand them first: xacro FILE > arm.urdf`);
    try {
      this.root = parseXml(bytes);
    } catch (thrown) {
      throw new InputError(`${path}: ${messageOf(thrown)}`);
    }
    if (this.root.nodeName !== "robot")
      this.fail(this.root, `a URDF file starts with <robot>, not <${this.root.nodeName}>`);
  }

  where = (element: Element): string => `${this.#path}:${element.lineNumber}`;

  fail(element: Element, message: string): never {
    throw new InputError(`${this.where(element)}: ${message}`);
  }

  text(element: Element, key: string): string {
    return attributeOf(element, key) ?? this.fail(element, `<${element.nodeName}> needs a "${key}"`);
  }

  numbers(element: Element | undefined, key: string, usual: readonly number[]): readonly number[] {
    const text = attributeOf(element, key);
    if (!element || text === undefined) return usual;
    const values = numbersIn(text);
    if (values.length === usual.length && values.every(Number.isFinite)) return values;
    const hint = text.includes(",") ? ", with decimal points and no commas" : "";
    return this.fail(
      element,
      `${key}="${text}" should be ${usual.length === 1 ? "a number" : `${usual.length} numbers`}${hint}`,
    );
  }

  vector(element: Element | undefined, key: string, usual: Vec3): Vec3 {
    const [x, y, z] = this.numbers(element, key, usual);
    return [x, y, z];
  }

  origin(parent: Element): Pose {
    const origin = childOf(parent, "origin");
    const [roll, pitch, yaw] = this.vector(origin, "rpy", [0, 0, 0]).map((angle, i) =>
      aboutAxis(AXES[i], angle),
    );
    return at(this.vector(origin, "xyz", [0, 0, 0]), multiply(yaw, multiply(pitch, roll)));
  }

  #shape(element: Element): Geometry["shape"] {
    const size = (key: string, count = 1): readonly number[] => {
      const values = this.numbers(element, key, Array(count).fill(-1));
      return values.every((value) => value >= 0)
        ? values
        : this.fail(element, `<${element.nodeName}> needs a "${key}" above 0`);
    };
    switch (element.nodeName) {
      case "box": {
        const [x, y, z] = size("size", 3);
        return { type: "box", size: [x, y, z] };
      }
      case "sphere":
        return { type: "sphere", radius: size("radius")[0] };
      case "cylinder":
        return { type: "cylinder", radius: size("radius")[0], height: size("length")[0] };
      case "capsule":
        return { type: "capsule", radius: size("radius")[0], span: size("length")[0] };
      case "mesh":
        return {
          type: "file",
          name: this.text(element, "filename"),
          urdf: this.#path,
          scale: this.vector(element, "scale", [1, 1, 1]),
        };
      default:
        return this.fail(
          element,
          `unknown geometry <${element.nodeName}>. Use box, cylinder, sphere or mesh`,
        );
    }
  }

  /** A material is defined once, anywhere in the file, and may then be used by its name. */
  #color(material: Element | undefined): string | undefined {
    const name = attributeOf(material, "name");
    const namesakes = [...this.root.getElementsByTagName("material")].filter(
      (other) => name && attributeOf(other, "name") === name,
    );
    const color = [material, ...namesakes].map((each) => childOf(each, "color")).find(Boolean);
    return color && hexOf(this.numbers(color, "rgba", [1, 1, 1, 1]), SRGBColorSpace);
  }

  geometries(link: Element, tag: string): Geometry[] {
    return childrenOf(link, tag).flatMap((element) =>
      childrenOf(childOf(element, "geometry")).map((shape) => ({
        shape: this.#shape(shape),
        pose: this.origin(element),
        color: this.#color(childOf(element, "material")),
        where: this.where(shape),
      })),
    );
  }

  joint(element: Element, child: Link): Joint {
    const [name, type] = [this.text(element, "name"), this.text(element, "type")];
    if (!JOINT_TYPES.includes(type))
      this.fail(element, `unknown joint type "${type}". ${suggest(type, JOINT_TYPES)}`);
    const axis = type === "fixed" ? AXES[0] : this.vector(childOf(element, "axis"), "xyz", AXES[0]);
    if (length(axis) === 0) this.fail(element, `the axis of "${name}" is zero`);
    const [lower, upper, speed] = ["lower", "upper", "velocity"].map(
      (key) => this.numbers(childOf(element, "limit"), key, [0])[0],
    );
    return {
      name,
      type,
      origin: this.origin(element),
      axis: normalize(axis),
      ...(type === "continuous" ? { lower: -FULL_TURN, upper: FULL_TURN } : { lower, upper }),
      maxSpeed: speed > 0 ? speed : USUAL_SPEED,
      child,
      where: this.where(element),
    };
  }
}

/** A link and all below it, parents first. */
export const linksFrom = (link: Link): Link[] => [
  link,
  ...link.joints.flatMap(({ child }) => linksFrom(child)),
];

export function readUrdf(path: string): { name: string; root: Link } {
  const file = new UrdfFile(path);
  const links = new Map<string, Link>();
  const elements = childrenOf(file.root, "link");
  if (elements.length > MAX_LINKS)
    file.fail(file.root, `${elements.length} links are over the limit of ${MAX_LINKS}`);
  for (const element of elements) {
    const name = file.text(element, "name");
    if (links.has(name)) file.fail(element, `a second link is named "${name}"`);
    const [visuals, collisions] = ["visual", "collision"].map((tag) => file.geometries(element, tag));
    links.set(name, { name, visuals, collisions, joints: [] });
  }
  const roots = new Set(links.values());
  const joints = childrenOf(file.root, "joint").map((element) => {
    const [parent, child] = ["parent", "child"].map((tag) => {
      const name = file.text(childOf(element, tag) ?? file.fail(element, `<joint> needs a <${tag}>`), "link");
      return (
        links.get(name) ?? file.fail(element, `unknown link "${name}". ${suggest(name, [...links.keys()])}`)
      );
    });
    if (!roots.delete(child))
      file.fail(element, `"${child.name}" has two parents, but the links must form a tree`);
    const joint = file.joint(element, child);
    parent.joints.push(joint);
    return { joint, mimic: childOf(element, "mimic") };
  });
  for (const { joint, mimic } of joints) {
    if (!mimic) continue;
    const name = file.text(mimic, "joint");
    const leader =
      joints.find((other) => other.joint.name === name)?.joint ??
      file.fail(
        mimic,
        `unknown joint "${name}". ${suggest(
          name,
          joints.map((other) => other.joint.name),
        )}`,
      );
    const [[multiplier], [offset]] = [
      file.numbers(mimic, "multiplier", [1]),
      file.numbers(mimic, "offset", [0]),
    ];
    for (let above: Joint | undefined = leader; above; above = above.mimic?.leader)
      if (above === joint) file.fail(mimic, `"${joint.name}" mimics itself`);
    joint.mimic = { leader, multiplier, offset };
  }
  const [root] = roots;
  const joined = new Set(root ? linksFrom(root) : []);
  const loose = [...links.values()].find((link) => !joined.has(link));
  if (!root || loose)
    file.fail(
      file.root,
      `the links must form one tree${root && loose ? `, but no joints lead from "${root.name}" to "${loose.name}"` : ""}`,
    );
  return { name: attributeOf(file.root, "name") ?? "robot", root };
}
