// The README of a dataset folder. Its front matter tells `datasets` where each config and split is.
import { stringify } from "yaml";
import { sha256 } from "../../../sim/sha256.ts";
import type { Config, Split } from "./columns.ts";

/** What `export.json` says of how a config was made. It holds no path and no time, so the same runs give the same bytes. */
export interface ConfigInfo {
  formatVersion: number;
  version: string;
  splits: Partial<Record<Split, number>>;
  settings: { testShare: number; [more: string]: unknown };
  [more: string]: unknown;
}

const PURPOSES: Record<Config, string> = {
  subtask_states:
    "A frame of an episode, the task's `subtasks`, and which of them are `achieved`. `label` is the state of the one at `query_idx`.",
  decomposition: "The first frame of a scene, its `instruction`, and the `subtasks` that it asks for.",
  grounded_plans:
    "The first frame of a scene, its instructions, and the `actions` that solved it, each with a box on that frame.",
  causal:
    "A four-way `question` about `images`. Its `options` were tried in the simulator, and `evidence` says what came of each.",
  objects: "A frame of an episode, and for each of its `objects` the kind, colour, box and key points.",
  subtask_states_chat:
    "A question about one subtask of a frame, and its answer, as `messages` with `images`.",
  grounded_plans_chat: "A request for a plan with boxes, and its answer, as `messages` with `images`.",
  causal_chat: "A four-way question, and its reasoned answer, as `messages` with `images`.",
};

/** A card's last line: a checksum, which shows whether someone has edited the card. */
const checksumLine = (text: string): string => `<!-- ${sha256(text)} -->\n`;

export const isUnedited = (card: string): boolean =>
  card.endsWith(checksumLine(card.slice(0, card.lastIndexOf("<!--"))));

const SYSTEMS =
  "Under `runs`, `name` is the system that acted, and `oracleParts` are its parts that read the simulator's true state.";

const jsonBlock = (value: unknown): string => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;

export const lerobotCard = (info: object): string => `---
${stringify({ task_categories: ["robotics"], tags: ["LeRobot", "tableloop", "synthetic"] })}---

# tableloop episodes

Simulated tabletop manipulation as a LeRobotDataset, drawn by tableloop from the records of its episodes.
docs/datasets.md in tableloop describes the features.
${SYSTEMS}

${jsonBlock(info)}
`;

export function cardFor(configs: readonly (readonly [Config, ConfigInfo])[]): string {
  const front = {
    pretty_name: "tableloop manipulation data",
    task_categories: ["robotics"],
    tags: ["tableloop", "synthetic"],
    configs: configs.map(([config, { splits }], i) => ({
      config_name: config,
      default: i === 0,
      data_files: Object.keys(splits).map((split) => ({ split, path: `${config}/${split}-*.parquet` })),
    })),
  };
  const text = `---
${stringify(front)}---

# tableloop manipulation data

Simulated tabletop manipulation, drawn by tableloop from the records of its episodes. Every label comes from the
simulator's own checks of its true state. No person and no model labelled anything. The pictures are not photographs.

docs/datasets.md in tableloop describes each config. Subtasks and their tags follow LADDER (insait-institute/ladder).
A held object never counts as placed. \`scene\` is the task, and a task is in only one split.
${SYSTEMS}
${configs
  .map(
    ([config, info]) => `
## ${config}

${PURPOSES[config]} It was made as follows.

${jsonBlock(info)}
`,
  )
  .join("")}
`;
  return text + checksumLine(text);
}
