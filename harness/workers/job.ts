import type { Checkpoint } from "../../policies/lerobot/checkpoint.ts";
import type { ModelContract } from "../../policies/onnx/contract.ts";
import type { Provider } from "../../policies/onnx/devices.ts";
import type { ServerSettings } from "../../policies/remote/policy.ts";
import type { SystemSpec } from "../../policies/system/spec.ts";
import type { ClientSettings } from "../../policies/vlm/client.ts";
import type { VlmSettings } from "../../policies/vlm/questions.ts";
import type { RendererName } from "../../sim/render/renderer.ts";

/** What all episodes of a run share. */
export interface Job {
  system: SystemSpec;
  model?: { path: string; provider: Provider; contract: ModelContract };
  server?: ServerSettings;
  /** The LeRobot checkpoint that each machine serves to itself as `server`. `doubts` are for the user to read. */
  checkpoint?: Checkpoint & { scenesFile?: string; doubts: string[] };
  /** `coordinates` is only a guess until `knowsCoordinates` is set, by the user's option or by calibration. */
  vlm?: VlmSettings & ClientSettings & { knowsCoordinates: boolean };
  renderer: RendererName;
  instruction: string;
  controlHz: number;
  maxSteps?: number;
  /** Seconds without a step, after which an episode counts as hung. */
  hangTimeout: number;
}
