// The arm's calls as a model's tools: what it is offered, and how its calls are read. They are data, and never run as code.
import { z } from "zod";
import type { Pixel } from "../../sim/camera.ts";
import { suggest } from "../../sim/errors.ts";
import type { Vec3 } from "../../sim/pose.ts";
import { centreOf } from "../prompt.ts";
import type { ToolCall } from "./answers.ts";
import type { Tool } from "./client.ts";
import { type Coordinates, pointWording, toBox } from "./coordinates.ts";

export interface ToolSettings {
  coordinates: Coordinates;
  imageSize: number;
  /** Those that the model is shown. */
  cameras: string[];
}

/** `pixel` is at the side of the marks, and `yaw` in degrees. */
export type Command =
  | { name: "locate"; camera: string; pixel: Pixel }
  | { name: "move_to"; position: Vec3; yaw?: number }
  | { name: "open" | "close" | "finish" };

/** No arm reaches this far, so a larger number is in other units. */
const FARTHEST_METRES = 5;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Models often write a number, a list or all the arguments inside a string. */
const unquoted = (value: unknown): unknown =>
  typeof value === "string" ? (parseJson(value) ?? value) : value;

const number = z.preprocess(unquoted, z.number());
const numbers = (length: number): z.ZodType<number[]> =>
  z.preprocess(unquoted, z.array(number).length(length));

/** Strict, since a move without an argument that the model counted on would be another move. */
const moveSchema = z.strictObject({ position: numbers(3), yaw: number.nullish() });
const locateSchema = z.object({ point: numbers(2), camera: z.string().nullish() });

/** Written out in the plain part of JSON Schema that every server takes. */
export function toolsFor({ coordinates, imageSize, cameras }: ToolSettings): Tool[] {
  const list = (length: number, description: string): object => ({
    type: "array",
    items: { type: "number" },
    minItems: length,
    maxItems: length,
    description,
  });
  const tool = (
    name: Command["name"],
    description: string,
    properties = {},
    required: string[] = [],
  ): Tool => ({
    name,
    description,
    parameters: { type: "object", properties, required },
  });
  return [
    tool(
      "locate",
      "Gives the position in metres of the surface at a point of the latest picture.",
      {
        camera: { type: "string", enum: cameras, description: `The default is ${cameras[0]}` },
        point: list(2, pointWording(coordinates, imageSize)),
      },
      ["point"],
    ),
    tool(
      "move_to",
      "Moves the hand in a straight line, and says whether it got there.",
      {
        position: list(3, "[x, y, z] in metres, for the point between the fingertips"),
        yaw: {
          type: "number",
          description:
            "Points the hand down, turned by so many degrees counterclockwise as seen from above. At 0 the fingers close along y, and at 90 along x. Without it, the hand keeps its orientation",
        },
      },
      ["position"],
    ),
    tool("open", "Opens the gripper."),
    tool("close", "Closes the gripper, and says whether it holds something."),
    tool("finish", "Ends your work. The arm then holds still."),
  ];
}

/** A command, or the words that tell the model what was wrong with its call. */
export function readCall(call: ToolCall, settings: ToolSettings): Command | string {
  const { coordinates, imageSize, cameras } = settings;
  const { name } = call;
  if (name === "open" || name === "close" || name === "finish") return { name };
  const args = unquoted(parseJson(call.arguments));
  const wrong = (form: string): string =>
    `The arguments ${args === undefined ? "are not valid JSON" : "do not fit"}. ${name} takes ${form}.`;

  if (name === "move_to") {
    const { data } = moveSchema.safeParse(args);
    if (!data) return wrong('{"position": [x, y, z]} in metres, and may take "yaw" in degrees');
    const [x, y, z] = data.position;
    if (Math.hypot(x, y, z) > FARTHEST_METRES)
      return "That position is far away. Give metres, as locate does.";
    return { name, position: [x, y, z], yaw: data.yaw ?? undefined };
  }
  if (name === "locate") {
    const { data } = locateSchema.safeParse(args);
    const wording = pointWording(coordinates, imageSize);
    if (!data) return wrong(`"point": ${wording}, and may take "camera"`);
    const camera = data.camera ?? cameras[0];
    if (!cameras.includes(camera)) return `You see no such camera. ${suggest(camera, cameras)}`;
    const box = toBox(data.point, coordinates, imageSize);
    return box
      ? { name, camera, pixel: centreOf(box) }
      : `That point is off the picture, or in other units. Give ${wording}.`;
  }
  const names = toolsFor(settings).map((tool) => tool.name);
  return `There is no such tool. ${suggest(name, names)}`;
}
