// A task's own cameras, beside the main and the wrist camera that every scene has.
import { z } from "zod";
import { cameraLookingAt } from "../../sim/camera.ts";
import { length, subtract } from "../../sim/pose.ts";
import { CAMERA_NAMES, type CameraSpec } from "../../sim/spec.ts";
import { strictObject } from "./yaml-file.ts";

const MAX_CAMERAS = 8;
/** In metres from the robot's base. Further off, the table is out of a camera's range. */
const FURTHEST = 5;
const FOV = { least: 5, most: 150, usual: 45 };
/** A preset's `prompt` is the main image with its marks. */
const TAKEN: readonly string[] = [...CAMERA_NAMES, "prompt"];

const metres = z
  .number()
  .refine(
    (value) => Math.abs(value) <= FURTHEST,
    `must be within ${FURTHEST} of the robot's base, and the unit is metres`,
  );
const point = z.tuple([metres, metres, metres]);

const camera = strictObject({
  at: point.describe("Where it is: x, y and z in metres from the robot's base"),
  look_at: point.describe("The point in the middle of its picture"),
  fov: z
    .number()
    .min(FOV.least, { error: ({ input }) => `${input} is under ${FOV.least}, and the unit is degrees` })
    .max(FOV.most)
    .default(FOV.usual)
    .describe("The vertical field of view, in degrees"),
}).refine(
  ({ at, look_at }) => length(subtract(at, look_at)) > 0,
  '"look_at" must be another point than "at"',
);

export const camerasSchema = z.record(z.string(), camera).superRefine((cameras, context) => {
  const names = Object.keys(cameras);
  if (names.length > MAX_CAMERAS)
    context.addIssue(`${names.length} cameras are over the limit of ${MAX_CAMERAS}`);
  for (const name of names) {
    const message = TAKEN.includes(name)
      ? `the name "${name}" is taken by a built-in picture. Choose another`
      : !/^[a-z][a-z0-9_-]{0,39}$/.test(name) &&
        `a camera's name is a short word in lower case, such as "side"`;
    if (message) context.addIssue({ code: "custom", message, path: [name] });
  }
});

export const resolveCameras = (written: z.output<typeof camerasSchema>): Record<string, CameraSpec> =>
  Object.fromEntries(
    Object.entries(written).map(([name, { at, look_at, fov }]) => [
      name,
      { mount: "world", pose: cameraLookingAt(at, look_at), fov: (fov * Math.PI) / 180 },
    ]),
  );
