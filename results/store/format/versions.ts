// Each stored format's version, and the upgrades from its earlier ones. A reader upgrades first, and then applies
// today's schema. test/fixtures/ keeps a sample of every version.
import { z } from "zod";
import { InputError } from "../../../sim/errors.ts";

type Stored = Record<string, unknown>;

export interface Format {
  version: number;
  /** The first takes version 1 to 2, and so on. */
  upgrades: ((stored: Stored) => Stored)[];
}

const format = (...upgrades: Format["upgrades"]): Format => ({ version: upgrades.length + 1, upgrades });

export const FORMATS = {
  /** Version 2 names the system. */
  manifest: format((stored) => ({
    ...stored,
    settings: { name: null, lookAhead: false, shard: null, ...Object(stored.settings) },
  })),
  /** Version 2 may keep a mesh outside the record, so one of version 1 needs no change. Upgrades do not see the steps: steps.ts reads those. */
  record: format((stored) => stored),
  /** What `blame` or the gate found. */
  finding: format(),
  /** The `baseline.json` of a folder of nights. */
  nights: format(),
  /** The scenes that a LeRobot dataset holds. */
  trainingScenes: format(),
};

const versioned = z.looseObject({ formatVersion: z.int().min(1) });

/** A stored file's contents as today's version would have them. `where` names the file. */
export function upgraded({ version, upgrades }: Format, contents: unknown, where: string): Stored {
  const { data: stored } = versioned.safeParse(contents);
  if (!stored) throw new Error("it has no formatVersion");
  if (stored.formatVersion > version)
    throw new InputError(
      `${where} has format version ${stored.formatVersion}, and this tableloop reads up to ${version}. Upgrade tableloop`,
    );
  const latest = upgrades
    .slice(stored.formatVersion - 1)
    .reduce<Stored>((each, upgrade) => upgrade(each), stored);
  return { ...latest, formatVersion: version };
}
