// Gradient-boosted decision trees for yes-or-no labels (Friedman 2001), with Newton steps on the logistic loss.

const ROUNDS = 100;
const DEPTH = 4;
const LEARNING_RATE = 0.15;
const LEAST_IN_LEAF = 5;

const total = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0);
const gainOf = (gradient, curvature) => (gradient * gradient) / (curvature + 1);

/** `sorted` has the rows in the order of each feature. Returns a function of the features. */
function tree(sorted, depth) {
  const [gradient, curvature] = [total(sorted[0], "gradient"), total(sorted[0], "curvature")];
  let best = { gain: gainOf(gradient, curvature) };
  for (const [feature, rows] of depth > 0 ? sorted.entries() : []) {
    let [lowGradient, lowCurvature] = [0, 0];
    for (let i = 0; i < rows.length - LEAST_IN_LEAF; i++) {
      lowGradient += rows[i].gradient;
      lowCurvature += rows[i].curvature;
      const [below, above] = [rows[i].features[feature], rows[i + 1].features[feature]];
      const gain =
        gainOf(lowGradient, lowCurvature) + gainOf(gradient - lowGradient, curvature - lowCurvature);
      if (i + 1 >= LEAST_IN_LEAF && below < above && gain > best.gain)
        best = { gain, feature, threshold: (below + above) / 2 };
    }
  }
  if (best.feature === undefined) return () => (LEARNING_RATE * gradient) / (curvature + 1);
  const isLow = (features) => features[best.feature] < best.threshold;
  const [low, high] = [true, false].map((side) =>
    tree(
      sorted.map((rows) => rows.filter(({ features }) => isLow(features) === side)),
      depth - 1,
    ),
  );
  return (features) => (isLow(features) ? low : high)(features);
}

/** Takes `{ features, label }` rows, and returns a function from features to a label. */
export function boostedTrees(examples) {
  const rows = examples.map(({ features, label }) => ({
    features,
    label,
    score: 0,
    gradient: 0,
    curvature: 0,
  }));
  const sorted = rows[0].features.map((_, i) => rows.toSorted((a, b) => a.features[i] - b.features[i]));
  const trees = Array.from({ length: ROUNDS }, () => {
    for (const row of rows) {
      const chance = 1 / (1 + Math.exp(-row.score));
      row.gradient = Number(row.label) - chance;
      row.curvature = chance * (1 - chance);
    }
    const next = tree(sorted, DEPTH);
    for (const row of rows) row.score += next(row.features);
    return next;
  });
  return (features) => trees.reduce((sum, each) => sum + each(features), 0) > 0;
}

const FOLDS = 5;

/** The share of right answers, when each fifth of the `group`s is answered by trees that were trained on the others. */
export function heldOutAccuracy(examples) {
  const groups = [...new Set(examples.map(({ group }) => group))];
  const folds = new Map(groups.map((group, i) => [group, i % FOLDS]));
  let right = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    const guess = boostedTrees(examples.filter(({ group }) => folds.get(group) !== fold));
    right += examples.filter(
      ({ group, features, label }) => folds.get(group) === fold && guess(features) === label,
    ).length;
  }
  return right / examples.length;
}

/** What a rule may see of a step: its number, the gripper and the hand's pose. */
export const robotFeatures = (step, { gripper, grasping, opening, hand }) => [
  step,
  gripper,
  Number(grasping),
  opening,
  ...hand.position,
  ...hand.orientation,
];
