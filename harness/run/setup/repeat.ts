// A stored run's options, for running it again or running another on its terms.
import { ROLES } from "../../../policies/system/spec.ts";
import type { Manifest } from "../../../results/store/manifest.ts";
import { type CheckedOptions, checkOptions, runOptionsSchema } from "./options.ts";

/** What the run's defaults came to is spelled out, so that it holds with another policy, or under other defaults. */
export function repeatOptions({ options, settings }: Pick<Manifest, "options" | "settings">): CheckedOptions {
  // Among the settings, `none` also stands for a part that had nothing to do.
  const isActive = (role: (typeof ROLES)[number]): boolean =>
    settings[role] !== "none" || role === "planner" || (role === "switching" && settings.planner !== "none");
  const parts = ROLES.map((role) => [role, isActive(role) ? (options[role] ?? settings[role]) : undefined]);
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
