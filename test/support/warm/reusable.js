/** The first line of a test's module that never changes, and keeps nothing that a later run would notice. */
export const REUSABLE = "// One thread may use this for many runs.\n";
