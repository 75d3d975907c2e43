// What a GR00T server says that it takes and gives, and whether a preset fits that.
import { z } from "zod";
import { actionKeys, type Preset } from "./preset-schema.ts";

const modality = z
  .object({
    as_json: z.object({ modality_keys: z.array(z.string()), delta_indices: z.array(z.int()).min(1) }),
  })
  .transform(({ as_json }) => ({ keys: as_json.modality_keys, offsets: as_json.delta_indices }));

/** A modality's `offsets` are steps from the present one: [-15, 0] is the frame of 15 steps ago, and the newest. */
export const modalitiesSchema = z
  .object({ video: modality, state: modality, language: modality, action: modality })
  .partial();
export type Modalities = z.output<typeof modalitiesSchema>;

const listed = (keys: readonly string[]): string => keys.join(", ") || "none";
const lacking = (needed: readonly string[], given: readonly string[]): boolean =>
  needed.some((key) => !given.includes(key));

/**
 * A sentence for each mismatch. The preset can hold more of the state than is read, since GR00T's releases differ in that
 * for one robot, and need not read every part of the action.
 */
export function mismatches({ video, state, language, action }: Modalities, preset: Preset): string[] {
  const [images, states, read] = [
    Object.keys(preset.images),
    Object.keys(preset.state),
    actionKeys(preset.action),
  ];
  const found: string[] = [];
  if (video && (lacking(video.keys, images) || lacking(images, video.keys)))
    found.push(`its video keys are ${listed(video.keys)}, but the preset's images are ${listed(images)}`);
  if (state && lacking(state.keys, states))
    found.push(`its state keys are ${listed(state.keys)}, but the preset's are ${listed(states)}`);
  // Any further language keys are paraphrases for training.
  if (language?.keys.length && language.keys[0] !== preset.text)
    found.push(
      `its language key is ${language.keys[0]}, but the preset's text is ${preset.text ?? "not sent"}`,
    );
  if (language && language.offsets.length > 1)
    found.push(`it takes ${language.offsets.length} sentences, but only one is sent`);
  if (action && lacking(read, action.keys))
    found.push(`its action keys are ${listed(action.keys)}, but the preset reads ${listed(read)}`);
  const period = Math.min(preset.action.steps ?? Infinity, action?.offsets.length ?? Infinity);
  for (const [name, { offsets = [] } = {}] of Object.entries({ video, state }))
    if (offsets.some((offset) => offset > 0 || offset % period !== 0))
      found.push(
        `it takes its ${name} from the steps [${offsets.join(", ")}], but a history has only the steps of earlier requests, which are ${period} apart (action.steps)`,
      );
  return found;
}
