const SMOKE = [
  "cube-in-bowl",
  "apple-on-plate",
  "can-in-bin",
  "banana-and-sponge",
  "two-cubes-on-tray",
  "sort-three",
];

/** The suites that are lists of ids. `all` and each family are suites too. */
export const SUITES: ReadonlyMap<string, readonly string[]> = new Map([
  ["smoke", SMOKE],
  ["core", [...SMOKE, "fruit-in-order", "cube-there-and-back"]],
]);
