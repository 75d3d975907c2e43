// A vla-eval server can declare its conventions in its greeting. Those that we can read must agree with the preset.
import { z } from "zod";
import type { Preset } from "./preset.ts";

const spec = z.record(z.string(), z.object({ format: z.string() })).catch({});
const greeting = z.object({
  action_spec: spec,
  observation_spec: spec,
  observation_params: z.object({ absolute_action: z.boolean() }).catch({ absolute_action: false }),
});

const STATE_LAYOUTS: Record<string, string> = {
  eef_pos3_axisangle3_gripper2: "position, axis_angle, fingers",
  eef_pos3_quat4_gripper1: "position, orientation",
  joint_positions: "joints",
};

/** For each format of action, whether the preset reads it rightly. Small turns are alike as Euler angles and as an axis. */
const actionFormats = ({
  action: { space, rotation },
  gripper: { open, closed },
}: Preset): Record<string, boolean> => ({
  delta_xyz: space === "ee_delta",
  absolute_xyz: space === "ee_pose",
  axis_angle: space === "ee_delta" || (space === "ee_pose" && rotation === "axis_angle"),
  euler_xyz: space === "ee_delta",
  quaternion_xyzw: space === "ee_pose" && rotation === "quaternion",
  rot6d_interleaved: false,
  binary_close_positive: open < 0 && closed > 0,
  binary_close_negative: open > 0 && closed < 0,
  binary_close_01: open === 0 && closed === 1,
  continuous_01: open + closed === 1,
});

/** A sentence for each object that the server declares and the preset does otherwise. */
export function disagreements(said: Record<string, unknown>, preset: Preset): string[] {
  const { action_spec: actions, observation_spec: inputs, observation_params: wishes } = greeting.parse(said);
  const { action, gripper, images, state, text } = preset;
  // X-VLA's server declares deltas, and then asks that they be taken as poses.
  const fits = actionFormats(preset);
  if (wishes.absolute_action) fits.delta_xyz = fits.absolute_xyz;
  const found = Object.entries(actions)
    .filter(([, { format }]) => fits[format] === false)
    .map(([name, { format }]) => {
      const ours = /^(binary|continuous)/.test(format)
        ? `open: ${gripper.open}, closed: ${gripper.closed}`
        : `the space ${action.space}`;
      return `its ${name} is ${format === "delta_xyz" && wishes.absolute_action ? "absolute" : format}, but the preset has ${ours}`;
    });
  const formats = Object.values(inputs).map(({ format }) => format);
  const [wanted, sent] = [
    formats.filter((format) => format === "rgb_hwc_uint8").length,
    Object.keys(images).length,
  ];
  if (wanted > sent) found.push(`it takes ${wanted} images, but the preset sends ${sent}`);
  if (formats.includes("language") && !text) found.push("it takes text, but the preset sends none");
  for (const format of formats.filter((each) => Object.hasOwn(STATE_LAYOUTS, each))) {
    if (!Object.values(state).some((names) => names.join(", ").startsWith(STATE_LAYOUTS[format])))
      found.push(`its state is ${format}, but no state of the preset starts with ${STATE_LAYOUTS[format]}`);
  }
  return found;
}
