import { ROLES } from "../../../policies/system/spec.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { type CheckedOptions, checkOptions, runOptionsSchema } from "./options.ts";

/** The options that repeat a stored run. Its defaults are made explicit, so they hold with another policy or version. */
export function repeatOptions({ options, settings }: Pick<Manifest, "options" | "settings">): CheckedOptions {
  // In the settings, `none` can be the user's choice or can mean that the part was not used.
  const isActive = (role: (typeof ROLES)[number]): boolean =>
    settings[role] !== "none" || role === "planner" || (role === "switching" && settings.planner !== "none");
  const parts = ROLES.map((role) => [
    role,
    isActive(role) && !options.agent ? (options[role] ?? settings[role]) : undefined,
  ]);
  const spelled = Object.entries({
    ...options,
    ...Object.fromEntries(parts),
    name: undefined,
    preset: settings.preset ? (options.preset ?? settings.preset) : undefined,
    prompt: settings.planner === "none" ? undefined : settings.prompt,
    controlHz: settings.controlHz,
  });
  return checkOptions(
    runOptionsSchema,
    Object.fromEntries(spelled.filter(([, value]) => value !== undefined)),
  );
}
