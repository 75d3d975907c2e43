export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const count = (items, test) => items.filter(test).length;
export const range = (length) => [...Array(length).keys()];
export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;

const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** Between two of the robot's states: in millimetres, milliradians and millimetres. */
export function stateGap(a, b) {
  const gap = (from, to) => 1000 * distance(a.slice(from, to), b.slice(from, to));
  return { hand: gap(0, 3), turn: gap(3, 6), fingers: gap(6, 8) };
}

/** The farthest that any object is from its place in the other view, in millimetres. */
export const objectGap = (a, b) =>
  1000 * Math.max(...Object.entries(a.positions).map(([name, place]) => distance(place, b.positions[name])));
