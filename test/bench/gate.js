// The gate's error rates, and the episodes that early stopping saves, in seeded simulations.
import { simulateNight } from "../support/made-up-runs.js";

const NIGHTS = 4000;
/** The tests use the seeds below this. */
const FIRST_SEED = 10_000;
const CASES = [
  { rates: [0.7, 0.7], pairs: 100 },
  { rates: [0.7, 0.7], pairs: 300 },
  { rates: [0.7, 0.7], pairs: 1000 },
  { rates: [0.7, 0.7], pairs: 1000, spread: 0.3, shared: 0.5 },
  { rates: [0.7, 0.6], pairs: 1000 },
  { rates: [0.7, 0.6], pairs: 1000, spread: 0.3, shared: 0.5 },
  { rates: [0.7, 0.3], pairs: 1000 },
  { rates: [0.7, 0.7], pairs: 640, tasks: 64 },
  { rates: [0.95, 0.95], pairs: 640, tasks: 64 },
  { rates: [0.95, 0.95], pairs: 640, tasks: 64, collapse: 1 },
  { rates: [0.95, 0.95], pairs: 640, tasks: 64, collapse: 0.95 },
  { rates: [0.7, 0.7], pairs: 640, tasks: 64, collapse: 1 },
];

export function measure() {
  const cases = CASES.map((each) => {
    const nights = Array.from({ length: NIGHTS }, (_, i) => simulateNight(each, FIRST_SEED + i));
    const shares = (rule) =>
      Object.fromEntries(
        ["pass", "regression", "undecided"].map((verdict) => [
          verdict,
          nights.filter((night) => night[rule] === verdict).length / NIGHTS,
        ]),
      );
    const episodes = nights.reduce((total, night) => total + night.episodes, 0) / NIGHTS;
    const named = (rule) => nights.filter((night) => night.named[rule]).length / NIGHTS;
    return {
      ...each,
      full: shares("full"),
      early: shares("early"),
      named: [named("full"), named("early")],
      episodes,
    };
  });
  return { nights: NIGHTS, cases };
}

const percent = (share) => (100 * share).toFixed(1).padStart(6);
const percents = (shares) => Object.values(shares).map(percent).join("");

const title = ({ rates, pairs, tasks = 100, shared, collapse }) =>
  [
    rates.map((rate) => `${100 * rate}%`).join(" to "),
    `${pairs} pairs on ${tasks} tasks`,
    ...(shared ? ["correlated"] : []),
    ...(collapse ? [`one from ${100 * collapse}% to 0`] : []),
  ].join(", ");

export const describe = ({ nights, cases }) => [
  `% of ${nights} nights that pass, regress or are undecided: with all pairs | with early stopping, and its mean pairs | that name the collapsed task, either way`,
  ...cases.map(
    (each) =>
      `  ${title(each).padEnd(56)}${percents(each.full)} |${percents(each.early)}${each.episodes.toFixed(0).padStart(6)}${each.collapse ? ` |${percents(each.named)}` : ""}`,
  ),
];
