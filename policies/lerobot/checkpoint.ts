// Finds a LeRobot checkpoint's folder, and hashes it.
import { hash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../sim/errors.ts";
import { hashFiles } from "../system/identify.ts";
import { download } from "./python.ts";

export interface Checkpoint {
  /** Holds config.json and the weights. It has no links in it, so a training's next checkpoint cannot take its place. */
  folder: string;
  /** A Hub id, or a training's folder and step, as in `act-cube/002000`. */
  name: string;
  /** What finds it on another machine: the Hub id, or else the folder. */
  source: string;
}

const MODEL = "pretrained_model";
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;
/** These change nothing that the policy does. */
const NOT_HASHED =
  /(^|\/)\.|^(tableloop|checkpoints)\/|^(README\.md|train_config\.json|preset\.yaml|scenes\.json)$/;

/** A training's output folder, if the checkpoint lies in one. */
export function trainingFolder(folder: string): string | undefined {
  const checkpoints = dirname(dirname(folder));
  return basename(folder) === MODEL && basename(checkpoints) === "checkpoints"
    ? dirname(checkpoints)
    : undefined;
}

/** A copied training may have lost its link `last`. */
function latestIn(checkpoints: string): string {
  const steps = existsSync(checkpoints) ? readdirSync(checkpoints).filter((name) => /^\d+$/.test(name)) : [];
  const highest = steps.sort((a, b) => Number(b) - Number(a))[0] ?? "last";
  return join(checkpoints, existsSync(join(checkpoints, "last", MODEL)) ? "last" : highest, MODEL);
}

function modelFolder(root: string, typed: string): string {
  if (!statSync(root).isDirectory())
    throw new InputError(`${typed}: name the checkpoint's folder, not a file`);
  const folder = [root, join(root, MODEL), latestIn(join(root, "checkpoints")), latestIn(root)].find((each) =>
    existsSync(join(each, "config.json")),
  );
  if (folder) return realpathSync(folder);
  throw new InputError(
    `${typed} is not a LeRobot checkpoint: it has no config.json, ${MODEL}/config.json or checkpoints/STEP/${MODEL}/config.json`,
  );
}

/** `typed` is a `pretrained_model` folder, a folder above one, or the id of a model on the Hub. */
export async function findCheckpoint(typed: string, revision?: string): Promise<Checkpoint> {
  // A shell does not expand a tilde after a colon.
  const path = typed.replace(/^~(?=\/|$)/, homedir);
  if (existsSync(path)) {
    const folder = modelFolder(path, typed);
    const [training, own] = [trainingFolder(folder), basename(folder) === MODEL ? dirname(folder) : folder];
    return {
      folder,
      source: folder,
      name: training ? `${basename(training)}/${basename(own)}` : basename(own),
    };
  }
  // A mistyped path in a folder that exists is no Hub id.
  if (!HUB_ID.test(typed) || existsSync(dirname(typed)))
    throw new InputError(`lerobot:${typed}: no such folder`);
  return { folder: modelFolder(await download("model", typed, revision), typed), name: typed, source: typed };
}

/** Covers the weights, the configuration and the processors with their statistics. */
export async function hashCheckpoint({ folder }: Checkpoint): Promise<string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => !NOT_HASHED.test(name) && statSync(join(folder, name)).isFile())
    .sort();
  return hash("sha256", JSON.stringify([names, await hashFiles(names.map((name) => join(folder, name)))]));
}
