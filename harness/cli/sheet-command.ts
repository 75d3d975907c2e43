import { type SheetOptions, sheet } from "../sheet.ts";
import { print, printJson } from "./output.ts";

export async function sheetCommand(
  dataset: string,
  { json, ...options }: SheetOptions & { json?: boolean },
): Promise<void> {
  const result = await sheet(dataset, options);
  if (json) printJson(result);
  else print(result.pictures);
}
