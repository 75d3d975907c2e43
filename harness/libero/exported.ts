// A task as exporter/suites.py gives it. Names are those of the MuJoCo model, and poses are in LIBERO's world frame.

export interface ExportedPlace {
  /** Null for the table. */
  object: string | null;
  region?: { site: string; size: [number, number, number] };
}

export type ExportedGoal =
  | { predicate: "in" | "on"; object: string; destination: ExportedPlace }
  | {
      predicate: "open" | "close" | "turnon" | "turnoff";
      object: string;
      joints: string[];
      threshold: number;
      above: boolean;
    };

export interface ExportedStart {
  qpos: number[];
  qvel: number[];
  /** Each fixture's position, and then its quaternion with w first. */
  fixtures: Record<string, number[]>;
}

export interface ExportedTask {
  instruction: string;
  mjcf: string;
  home: number[];
  objects: { name: string; body: string }[];
  goals: ExportedGoal[];
  starts: ExportedStart[];
  look: unknown;
}
