// The form `lerobot:PATH` of `--policy`.

export const LEROBOT_PREFIX = "lerobot:";

/** The folder or Hub id that a policy names, if it is a LeRobot checkpoint. */
export const checkpointIn = (policy: string | undefined): string | undefined =>
  policy?.toLowerCase().startsWith(LEROBOT_PREFIX) ? policy.slice(LEROBOT_PREFIX.length) : undefined;
