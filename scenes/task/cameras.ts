// A task's own cameras. `main` and `wrist` replace the two that every scene has.
import { z } from "zod";
import { calibrate, cameraLookingAt } from "../../sim/camera.ts";
import { InputError, suggest } from "../../sim/errors.ts";
import {
  AXES,
  aboutZ,
  add,
  at,
  cross,
  DEGREE,
  dot,
  length,
  multiply,
  type Pose,
  type Quat,
  rotate,
  subtract,
  toLocal,
  type Vec3,
} from "../../sim/pose.ts";
import type { RobotSpec } from "../../sim/robot/spec.ts";
import type { CameraSpec, TableSpec } from "../../sim/spec.ts";
import { strictObject } from "./yaml-file.ts";

const MAX_CAMERAS = 8;
/** In metres from the robot's base. Further off, the table is out of a camera's range. */
const FURTHEST = 5;
const FOV = { least: 5, most: 150, usual: 45 };
/** How far from 1 the length of a quaternion can be, once its numbers are rounded to two digits. */
const ROUNDING = 0.02;
/** Up in the standard wrist camera's image, in the hand's frame. */
const UP_ON_HAND: Vec3 = [1, 0, 0];

const metres = z
  .number()
  .refine(
    (value) => Math.abs(value) <= FURTHEST,
    `must be within ${FURTHEST} of the robot's base, and the unit is metres`,
  );
const point = z.tuple([metres, metres, metres]);
const pixels = z.number().positive();

const fovOf = ({ height, fy }: { height: number; fy: number }): number => 2 * Math.atan(height / 2 / fy);

const intrinsics = strictObject({
  width: z.int().min(1).describe("The width in pixels at which it was calibrated"),
  height: z.int().min(1).describe("The height in pixels at which it was calibrated"),
  fx: pixels,
  fy: pixels,
  cx: pixels.optional().describe("As in OpenCV, the first pixel's centre is 0. The default is the middle"),
  cy: pixels.optional(),
}).superRefine(({ width, height, fx, fy, cx = width / 2, cy = height / 2 }, context) => {
  const fov = fovOf({ height, fy }) / DEGREE;
  if (fov < FOV.least || fov > FOV.most || Math.max(fx / fy, fy / fx) > 2)
    context.addIssue(
      `fx ${fx} and fy ${fy} fit no lens of ${width} x ${height}. The unit is pixels, at that size`,
    );
  else if (Math.abs(cx / width - 0.5) > 0.4 || Math.abs(cy / height - 0.5) > 0.4)
    context.addIssue(
      `cx ${cx} and cy ${cy} are far from the middle of ${width} x ${height}. They are pixels from the top left`,
    );
});

const NO_SIZE = `Whoever reads a camera chooses the image's size. A calibration's size goes under "intrinsics"`;

const fields = strictObject(
  {
    link: z
      .union([z.string().trim().min(1), z.int().min(1)])
      .optional()
      .describe(
        'What carries it: "hand", a link by its number from 1, or by its name in the URDF. By default it is fixed',
      ),
    at: point.describe("Where it is: x, y and z in metres from the robot's base, or in its link's frame"),
    look_at: point.optional().describe("A point on its optical axis"),
    up: z
      .tuple([z.number(), z.number(), z.number()])
      .optional()
      .describe("With look_at: the direction that is up in its picture"),
    orientation: z
      .tuple([z.number(), z.number(), z.number(), z.number()])
      .refine((q) => Math.abs(Math.hypot(...q) - 1) < ROUNDING, "must be a unit quaternion: x, y, z and w")
      .optional()
      .describe(
        "Instead of look_at: the quaternion x, y, z, w of a frame with z forward, x right and y down",
      ),
    fov: z
      .number()
      .min(FOV.least, { error: ({ input }) => `${input} is under ${FOV.least}, and the unit is degrees` })
      .max(FOV.most)
      .optional()
      .describe(`The vertical field of view, in degrees. The default is ${FOV.usual}`),
    intrinsics: intrinsics.optional().describe("Instead of fov: the numbers of a calibration"),
  },
  {
    pos: "at",
    position: "at",
    target: "look_at",
    quat: "orientation",
    width: NO_SIZE,
    height: NO_SIZE,
    size: NO_SIZE,
    resolution: NO_SIZE,
  },
);
type WrittenCamera = z.output<typeof fields>;

function contradictionIn({
  at,
  look_at,
  up,
  orientation,
  fov,
  intrinsics,
}: WrittenCamera): string | undefined {
  if (fov !== undefined && intrinsics) return 'give "fov" or "intrinsics", not both';
  if (orientation) return (look_at ?? up) && '"orientation" cannot go with "look_at" or "up"';
  if (!look_at) return 'give "look_at" or "orientation", to say where it points';
  const ahead = subtract(look_at, at);
  if (length(ahead) === 0) return '"look_at" must be another point than "at"';
  if (up && length(cross(ahead, up)) < 1e-9) return '"up" must not be along the line from "at" to "look_at"';
}

function nameFault(name: string, { link }: WrittenCamera): string | undefined {
  // A preset's `prompt` is the main image with its marks, and an ONNX input `side_depth` is the depth of `side`.
  if (name === "prompt" || name.endsWith("_depth"))
    return `the name "${name}" is taken by a built-in picture. Choose another`;
  if (!/^[a-z][a-z0-9_-]{0,39}$/.test(name))
    return `a camera's name is a short word in lower case, such as "side"`;
  if (name === "main" && link !== undefined)
    return 'the main camera is fixed, as it decides what "left" means. Give this one another name';
}

const camera = fields.superRefine((written, context) => {
  const message = contradictionIn(written);
  if (message) context.addIssue(message);
});

export const camerasSchema = z.record(z.string(), camera).superRefine((cameras, context) => {
  const { length: count } = Object.keys(cameras);
  if (count > MAX_CAMERAS) context.addIssue(`${count} cameras are over the limit of ${MAX_CAMERAS}`);
  for (const [name, written] of Object.entries(cameras)) {
    const message = nameFault(name, written);
    if (message) context.addIssue({ code: "custom", message, path: [name] });
  }
});

/** A camera whose link is still as its writer named it, since another setup file can bring the robot. */
export interface TaskCamera extends Omit<CameraSpec, "mount"> {
  link?: string | number;
  /** `file:line` and the camera's keys, for messages. */
  source: string;
}

const isHand = (link: TaskCamera["link"]): boolean => String(link).toLowerCase() === "hand";

function poseOf({ link, at: position, look_at = position, orientation, up }: WrittenCamera): Pose {
  if (orientation) {
    const [x, y, z, w] = orientation.map((value) => value / Math.hypot(...orientation));
    return at(position, [x, y, z, w] satisfies Quat);
  }
  const level = cameraLookingAt(position, look_at);
  const wanted = up ?? (isHand(link) ? UP_ON_HAND : undefined);
  if (!wanted) return level;
  const [right, down] = toLocal(level, add(position, wanted));
  return at(position, multiply(level.orientation, aboutZ(Math.atan2(right, -down))));
}

function opticsOf({ fov = FOV.usual, intrinsics }: WrittenCamera): Pick<CameraSpec, "fov" | "lens"> {
  if (!intrinsics) return { fov: (fov * Math.PI) / 180 };
  const { width, height, fx, fy, cx, cy } = intrinsics;
  // Our pixels count from the image's corner, and OpenCV's from the first pixel's centre.
  const offset = (centre: number | undefined, side: number): number =>
    centre === undefined ? 0 : (centre + 0.5 - side / 2) / height;
  return {
    fov: fovOf(intrinsics),
    lens: { aspect: fx / fy, offset: [offset(cx, width), offset(cy, height)] },
  };
}

export function resolveCamera(name: string, written: WrittenCamera, source: string): TaskCamera {
  const link = written.link ?? (name === "wrist" ? "hand" : undefined);
  return { link, pose: poseOf({ ...written, link }), ...opticsOf(written), source };
}

function mountOn({ name, links }: RobotSpec, { link, source }: TaskCamera): CameraSpec["mount"] {
  if (link === undefined) return "world";
  if (isHand(link)) return "hand";
  const index = /^\d+$/.test(`${link}`)
    ? Number(link) - 1
    : links.findIndex((each) => each.name?.toLowerCase() === `${link}`.toLowerCase());
  if (links[index]) return index;
  const names = ["hand", ...links.map((each, i) => each.name ?? String(i + 1))];
  throw new InputError(
    `${source}.link: the robot ${name} has no link "${link}". ${suggest(String(link), names)}`,
  );
}

export const mountCameras = (
  cameras: Record<string, TaskCamera>,
  robot: RobotSpec,
): Record<string, CameraSpec> =>
  Object.fromEntries(
    Object.entries(cameras).map(([name, camera]) => {
      const { pose, fov, lens } = camera;
      return [name, { mount: mountOn(robot, camera), pose, fov, ...(lens && { lens }) }];
    }),
  );

/** A fixed camera must see some of the table, or of this many metres over it, in a picture of this shape. */
const OVER_TABLE = 0.3;
const WIDE = { width: 2, height: 1 };

/** Why a fixed camera shows nothing of the bench, if it does not. A policy would get blank pictures from it. */
export function whyBlind(camera: CameraSpec, table: Pick<TableSpec, "x" | "y">): string | undefined {
  if (camera.mount !== "world") return undefined;
  const { pose, fx, fy, cx, cy, width, height } = calibrate(camera, camera.pose, WIDE);
  if (pose.position[2] < 0) return "it is below the table top, which is at z = 0, with z up";
  const corners = table.x.flatMap((x) =>
    table.y.flatMap((y) => [0, OVER_TABLE].map((z) => toLocal(pose, [x, y, z]))),
  );
  // The outward normals of the planes that bound its view.
  const sides: Vec3[] = [
    [0, 0, -1],
    [-fx, 0, -cx],
    [fx, 0, cx - width],
    [0, -fy, -cy],
    [0, fy, cy - height],
  ];
  if (!sides.some((side) => corners.every((corner) => dot(side, corner) > 0))) return undefined;
  const ahead = rotate(pose.orientation, AXES[2]).map((value) => Number(value.toFixed(2)));
  return `it looks along [${ahead.join(", ")}], and sees none of the table. Check its "look_at", or that its "orientation" is x, y, z, w of a frame with z forward`;
}

/** The heading on the table that is "in front" in a camera's image: a quarter turn from the image's right. */
export function frontHeadingOf({ pose }: Pick<CameraSpec, "pose">): number {
  const [x, y] = rotate(pose.orientation, AXES[0]);
  return Math.atan2(-x, y);
}
