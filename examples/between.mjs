// A goal of your own: the object lies on the table, halfway between two others. between.yaml uses it.

/** Where `scripted` puts the object. */
export function spot({ find, options }) {
  const [a, b] = options.ends.map((name) => find(name).position);
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/** The margin: 0 or more if the goal is met, and else negative by as much as it is missed. */
export function check({ object, find, options }) {
  const [x, y] = spot({ find, options });
  const away = Math.hypot(object.position[0] - x, object.position[1] - y, object.bottom);
  return options.within - away;
}
