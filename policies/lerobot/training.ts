// What a LeRobot policy was trained on, from its checkpoint's files and its dataset's.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, normalize, resolve, sep } from "node:path";
import { InputError } from "../../sim/errors.ts";
import { type Checkpoint, trainingFolder } from "./checkpoint.ts";
import { type Contents, type DatasetConfig, readJson } from "./files.ts";
import { download } from "./python.ts";
import { isOtherDataset, trainedStatistic } from "./statistics.ts";

/** Shapes by the dataset's feature names. An image's is `[height, width, channels]`. */
export type Shapes = Record<string, number[]>;

export interface Training {
  /** The checkpoint or dataset, for messages. */
  name: string;
  inputs: Shapes;
  actionWidth?: number;
  /** A fine-tuned policy lists its base model's inputs, whatever the dataset had. These may be such. */
  isFromBase: boolean;
  /** The dataset's description, if the dataset was found. */
  info?: Contents<"meta/info.json">;
  /** The standard deviations by which the state is normalised. */
  stateSpreads?: number[];
  /** The dataset's folder, if another dataset has taken its place. */
  replaced?: string;
  /** The files that `export lerobot` wrote. */
  presetFile?: string;
  scenesFile?: string;
}

const OWN_FILES = "meta/tableloop";
/** The revision that LeRobot 0.7 loads by default. */
const DATASET_TAG = "v3.0";

function lerobotHome(): string {
  const { HF_LEROBOT_HOME, HF_HOME, XDG_CACHE_HOME = join(homedir(), ".cache") } = process.env;
  return HF_LEROBOT_HOME ?? join(HF_HOME ?? join(XDG_CACHE_HOME, "huggingface"), "lerobot");
}

/** Looks where LeRobot would. A relative `root` is tried from each of `origins`. */
async function findDataset(dataset: DatasetConfig, origins: readonly string[]): Promise<string | undefined> {
  const { repo_id: id, root, subfolder, revision } = dataset;
  const within = (folder: string): string => join(folder, subfolder ?? "");
  const isDataset = (folder: string): boolean => existsSync(join(folder, "meta/info.json"));
  const roots = root ? origins.map((origin) => resolve(origin, root)) : [join(lerobotHome(), id)];
  const local = roots.map(within).find(isDataset);
  // With a root, the id is often made up, and may be a stranger's on the Hub.
  if (local || root) return local;
  const fetched = await download("dataset", id, revision ?? DATASET_TAG, join(lerobotHome(), "hub")).catch(
    (thrown) => {
      if (!(thrown instanceof InputError)) throw thrown;
    },
  );
  return fetched && isDataset(within(fetched)) ? within(fetched) : undefined;
}

/** The folder in which `lerobot-train` ran, as far as its relative `output_dir` tells. */
function trainedFrom(folder: string, output: string | null | undefined): string[] {
  const [training, tail] = [trainingFolder(folder), sep + normalize(output ?? "")];
  return training?.endsWith(tail) ? [training.slice(0, -tail.length) || sep] : [];
}

function ownFiles(folders: readonly string[]): Pick<Training, "presetFile" | "scenesFile"> {
  const find = (name: string): string | undefined => folders.map((each) => join(each, name)).find(existsSync);
  return { presetFile: find("preset.yaml"), scenesFile: find("scenes.json") };
}

function datasetShapes({ features }: Contents<"meta/info.json">): Pick<Training, "inputs" | "actionWidth"> {
  const inputs = Object.entries(features)
    .filter(([key]) => key.startsWith("observation."))
    .map(([key, { shape, names }]) => {
      const isChannelFirst = shape.length === 3 && Array.isArray(names) && /^channel/.test(names[0]);
      return [key, isChannelFirst ? [shape[1], shape[2], shape[0]] : shape];
    });
  return { inputs: Object.fromEntries(inputs), actionWidth: features.action?.shape[0] };
}

/** For a training that is under way in the working folder. */
export async function trainingOnDataset(dataset: DatasetConfig): Promise<Training> {
  const folder = await findDataset(dataset, ["."]);
  const info = folder ? readJson(folder, "meta/info.json") : undefined;
  if (!folder || !info) throw new InputError(`the dataset ${dataset.repo_id} has no meta/info.json here`);
  const name = `the dataset ${dataset.repo_id}`;
  const stateSpreads = readJson(folder, "meta/stats.json")?.["observation.state"]?.std;
  return {
    name,
    ...datasetShapes(info),
    isFromBase: false,
    info,
    stateSpreads,
    ...ownFiles([join(folder, OWN_FILES)]),
  };
}

function checkpointShapes(folder: string): Pick<Training, "inputs" | "actionWidth"> {
  const config = readJson(folder, "config.json");
  const renames = readJson(folder, "policy_preprocessor.json")?.steps.flatMap(({ config }) =>
    Object.entries(config?.rename_map ?? {}),
  );
  const inputs = Object.entries(config?.input_features ?? {})
    // LeRobot fills these in itself.
    .filter(([key]) => !/\.empty_camera_\d+$/.test(key))
    .map(([key, { type, shape }]) => [
      renames?.find(([, to]) => to === key)?.[0] ?? key,
      type === "VISUAL" ? [shape[1], shape[2], shape[0]] : shape,
    ]);
  return { inputs: Object.fromEntries(inputs), actionWidth: config?.output_features?.action?.shape[0] };
}

/** Files beside the checkpoint come before the dataset's, which another machine may not have. */
export async function trainingOf({ folder, name }: Checkpoint): Promise<Training> {
  const config = readJson(folder, "train_config.json");
  const found =
    config && (await findDataset(config.dataset, [...trainedFrom(folder, config.output_dir), "."]));
  const replaced = found && isOtherDataset(folder, found) ? found : undefined;
  const dataset = replaced ? undefined : found;
  const info = dataset ? readJson(dataset, "meta/info.json") : undefined;
  const training = trainingFolder(folder);
  const beside = [folder, ...(training ? [dirname(folder), training] : [])];
  const isFineTuned = Boolean(config?.policy?.pretrained_path);
  return {
    name: `the checkpoint ${name}`,
    ...(isFineTuned && info ? datasetShapes(info) : checkpointShapes(folder)),
    isFromBase: isFineTuned && !info,
    replaced,
    stateSpreads: trainedStatistic(folder, "observation.state.std"),
    info,
    ...ownFiles([
      ...beside.flatMap((each) => [each, join(each, "tableloop")]),
      ...(dataset ? [join(dataset, OWN_FILES)] : []),
    ]),
  };
}
