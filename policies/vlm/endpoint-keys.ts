// A model's address and request fields, with the keys that a manifest or a queue has taken out of them.
import { z } from "zod";
import { InputError } from "../../sim/errors.ts";
import { withKeysBack } from "../secrets.ts";

const OPTIONS_VARIABLE = "TABLELOOP_MODEL_OPTIONS";

/** Users often paste the address of the request itself. */
export const baseOf = (url: URL): string => url.href.replace(/(\/chat\/completions)?\/*$/, "");

export function baseUrlWithKeys(baseUrl: string): string {
  const { OPENAI_BASE_URL: whole = "" } = process.env;
  const base = URL.canParse(whole) && baseOf(new URL(whole));
  return withKeysBack(baseUrl, base, `--base-url ${baseUrl}`, "OPENAI_BASE_URL");
}

function optionsOfEnvironment(): Record<string, unknown> {
  try {
    return z.record(z.string(), z.json()).parse(JSON.parse(process.env[OPTIONS_VARIABLE] || "{}"));
  } catch {
    throw new InputError(`the variable ${OPTIONS_VARIABLE} is not a JSON object`);
  }
}

export function fieldsWithKeys(fields: Record<string, unknown>): Record<string, unknown> {
  const whole = optionsOfEnvironment();
  const each = Object.entries(fields).map(([name, value]) =>
    withKeysBack({ [name]: value }, { [name]: whole[name] }, "--model-options", OPTIONS_VARIABLE),
  );
  return Object.assign({}, ...each);
}
