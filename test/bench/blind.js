// npm run bench -- blind DATASET: how far three rules that never see a picture get on the held-out tasks of a `causal` dataset.

import { Dataset } from "../../dist/harness/benchmarks/datasets/reader.js";
import { LETTERS } from "../../dist/policies/vlm/questions.js";
import { randomStream, shuffled } from "../../dist/scenes/random.js";
import { Unprepared } from "./peers/unprepared.js";

const EPOCHS = 15;
const LEARNING_RATE = 0.1;

const wordsOf = (text) => text.toLowerCase().match(/\w+/g) ?? [];
const rank = (values, i) => values.filter((value) => value > values[i]).length;
const best = (scores) => scores.indexOf(Math.max(...scores));

/** An option's words and pairs of words, its letter and length, and how it overlaps the question and the other options. */
function featuresOf({ type, question, options }) {
  const [asked, worded] = [wordsOf(question), options.map(wordsOf)];
  const lengths = options.map(({ length }) => length);
  const overlaps = worded.map((words) => words.filter((word) => asked.includes(word)).length);
  const likeness = worded.map((words) => worded.flat().filter((word) => words.includes(word)).length);
  return worded.map((words, i) => {
    const own = words.filter((word) => !worded.every((other) => other.includes(word)));
    const features = [
      `letter ${i}`,
      `length ${rank(lengths, i)}`,
      `overlap ${rank(overlaps, i)}`,
      `likeness ${rank(likeness, i)}`,
      ...words.flatMap((word, k) => [word, `${words[k - 1]} ${word}`]),
      ...own.filter((word) => asked.includes(word)).map((word) => `asked at ${asked.indexOf(word)}`),
    ];
    return [...features, ...features.map((feature) => `${type}: ${feature}`)];
  });
}

/** Softmax regression over the four options. */
function train(rows, answerOf) {
  const weights = new Map();
  const scores = (options) =>
    options.map((features) => features.reduce((sum, each) => sum + (weights.get(each) ?? 0), 0));
  const examples = rows.map((row) => [featuresOf(row), answerOf(row)]);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const [options, answer] of shuffled(randomStream("blind", epoch, "order"), examples)) {
      const odds = scores(options).map((score, _, all) => Math.exp(score - Math.max(...all)));
      const total = odds.reduce((a, b) => a + b);
      for (const [i, features] of options.entries())
        for (const each of features)
          weights.set(
            each,
            (weights.get(each) ?? 0) + LEARNING_RATE * (Number(i === answer) - odds[i] / total),
          );
    }
  }
  return (row) => best(scores(featuresOf(row)));
}

export async function measure(path) {
  if (!path) throw new Unprepared("Give a dataset from: tableloop export causal RUN --test-share 0.3");
  const [known, held] = await Promise.all(
    ["train", "test"].map(async (split) => (await Dataset.open(path, "causal", [], split)).rows),
  );
  const truth = ({ answer }) => LETTERS.indexOf(answer);
  const commonest = best(LETTERS.map((letter) => known.filter(({ answer }) => answer === letter).length));
  const share = (rows, guess, answerOf) =>
    rows.filter((row) => guess(row) === answerOf(row)).length / rows.length;
  const rules = {
    letter: () => commonest,
    longest: ({ options }) => best(options.map(({ length }) => length)),
    classifier: train(known, truth),
  };
  const scored = (rows) => ({
    rows: rows.length,
    ...Object.fromEntries(Object.entries(rules).map(([name, guess]) => [name, share(rows, guess, truth)])),
  });
  // A leak that is planted shows that the classifier would find one.
  const planted = ({ options }) => options.indexOf(options.toSorted()[0]);
  const types = [...new Set(held.map(({ type }) => type))];
  return {
    overall: scored(held),
    types: Object.fromEntries(types.map((type) => [type, scored(held.filter((row) => row.type === type))])),
    planted: share(held, train(known, planted), planted),
  };
}

const percent = (share) => `${(100 * share).toFixed(1)}%`.padStart(12);

export const describe = ({ overall, types, planted }) => [
  `${"".padEnd(26)}rows${["letter", "longest", "classifier"].map((name) => name.padStart(12)).join("")}`,
  ...Object.entries({ ...types, overall }).map(
    ([name, { rows, ...shares }]) =>
      `${name.padEnd(26)}${`${rows}`.padStart(4)}${Object.values(shares).map(percent).join("")}`,
  ),
  `If the answer were always the alphabetically first option, the classifier would get ${percent(planted).trim()}`,
];
