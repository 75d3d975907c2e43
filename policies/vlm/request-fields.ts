// The fields of a request beside its messages: the user's, and defaults that are dropped if the server rejects them.

export interface RequestFields {
  fields: Record<string, unknown>;
  /** The names of those that are our defaults, until a server has accepted them. */
  untried: string[];
}

/** Reasoning counts against it. LADDER's reasoning models come close to 8,192 tokens in one answer of a hundred. */
const TOKEN_LIMIT = 16_384;
/** Ollama ignores the second, OpenAI's reasoning models refuse the first, and Gemini refuses the two together. */
const LIMIT_NAMES = ["max_tokens", "max_completion_tokens"];
/** Also where the limit is more than the model's context has room for. */
const ABOUT_THE_LIMIT = /max_?(?:completion_|new_|output_?)?tokens|context (?:length|size|window)/i;

const sortedWithoutNulls = (fields: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value !== null && value !== undefined)
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );

/** A `null` takes a default out. A limit under either name replaces the default's. */
export function requestFields(stated: Record<string, unknown> = {}): RequestFields {
  const defaults = {
    ...(!("temperature" in stated) && { temperature: 0 }),
    ...(!LIMIT_NAMES.some((name) => name in stated) && { max_tokens: TOKEN_LIMIT }),
  };
  return { fields: sortedWithoutNulls({ ...defaults, ...stated }), untried: Object.keys(defaults) };
}

/** What to try after a server's `rejection`. Nothing, if that is about no default. */
export function nextFields({ fields, untried }: RequestFields, rejection: string): RequestFields | undefined {
  const refused = untried.find((name) =>
    (name === "temperature" ? /temperature/i : ABOUT_THE_LIMIT).test(rejection),
  );
  if (!refused) return undefined;
  const instead = refused === "max_tokens" ? { max_completion_tokens: TOKEN_LIMIT } : {};
  return {
    fields: sortedWithoutNulls({ ...fields, [refused]: null, ...instead }),
    untried: [...untried.filter((name) => name !== refused), ...Object.keys(instead)],
  };
}

/** With the defaults as they came out `earlier`, for resuming. */
export function fieldsAsBefore(
  { fields, untried }: RequestFields,
  earlier: Record<string, unknown>,
): RequestFields {
  const names = untried.flatMap((name) => (LIMIT_NAMES.includes(name) ? LIMIT_NAMES : name));
  return {
    fields: sortedWithoutNulls({
      ...fields,
      ...Object.fromEntries(names.map((name) => [name, earlier[name]])),
    }),
    untried: [],
  };
}
