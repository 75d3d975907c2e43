// The one place that knows what a key is. Whatever is stored or printed has KEY_MARK in the place of each.
import { InputError } from "../sim/errors.ts";

export const KEY_MARK = "[key]";

/** Returns the text that replaces a key. */
type Hide = (key: string) => string;
const mark: Hide = () => KEY_MARK;

/** The last word of the name of a field that holds a key. */
const KEY_NOUN =
  /^(?:(?:api|access|secret|auth)?(?:keys?|token)|secrets?|passw(?:or)?d|passphrase|pwd|auth|authori[sz]ation|authentication|bearer|jwt|credentials?|cookie|signature|sig)$/;
/** As in `stop_token` and `prompt_cache_key`: a token of a vocabulary, or a key of a table. */
const HARMLESS_NAME =
  /(?:^| )(?:(?:stop|eos|bos|eot|eom|pad|unk|sep|cls|mask|start|end|image|video|vision|action|special|think|thinking|max|min|per|first|last|next) token|(?:cache|sort|image|video|camera|state|action|obs|observation|prompt|language|norm|unnorm|stats|input|output|modality) keys?)$/;
/** Of a field all of whose contents are secret. */
const KEY_GROUP = /(?:^| )(?:auth|credentials?|secrets?)$/;
/**
 * A value that is recognisable as a key, under any name: an HTTP credential, or one with a provider's prefix. Checkpoints are often named
 * `hf_...` or `xai-...` too, but those providers' keys are one long word.
 */
const KEY_VALUE =
  /^(?:(?:Bearer|Api-Key) \S{8,}|(?:sk-|gsk_|nvapi-|AIza|eyJ)[\w.-]{12,}|(?:hf_|xai-)[A-Za-z\d]{30,})$/;
/** As in `<|im_end|>` and `[EOS]`. */
const VOCABULARY_TOKEN = /^(?:<.*>|\[[A-Z/_]+\])$/;

/** A piece of a name that a person chose, as in "v1beta", "InternVL3" or "step30000". */
const READABLE =
  /^(?:\w{0,4}|(?:v\d)?(?:[A-Z]?[a-z]{2,15}|(?:[A-Z][a-z]{2,9}){2})?[A-Z]{0,4}\d{0,8}[bBkKM]?)$/;
const URL_IN_TEXT = /\b[a-z][a-z\d+-]{0,30}:\/\/[^\s"'<>]*[^\s"'<>.,:;)]/gi;
/** A field of JSON that a message quotes. */
const FIELD_IN_TEXT = /("([\w-]+)":\s*\[?")((?:[^"\\]|\\.)*)"/g;
const STARTS_AS_URL = /^\s*[a-z][a-z\d+-]*:\/\//i;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .trim();

function namesKey(name: string): boolean {
  const words = wordsOf(name);
  return KEY_NOUN.test(words.slice(words.lastIndexOf(" ") + 1)) && !HARMLESS_NAME.test(words);
}

/** Nothing marks a token in an address, so whatever does not read as words and short numbers counts as one. */
function looksLikeToken(text: string): boolean {
  const pieces = text.split(/[-_.:~]/);
  return (
    KEY_VALUE.test(text) ||
    /^sk-|secret.|.secret|passw(?:or)?d./i.test(text) ||
    (pieces.length > 1 && pieces.some((piece) => /^(?:key|token|tok)$/i.test(piece))) ||
    !pieces.every((piece) => READABLE.test(piece))
  );
}

/** Works on the text, since a password with a bare "/" or "%" makes an address that no parser reads. */
function hideInUrl(url: string, hide: Hide): string {
  const [, start, userInfo, host, path, query] =
    /^(.*?:\/\/)(?:(.*)@)?([^/?#]*)([^?#]*)(.*)$/s.exec(url) ?? [];
  if (start === undefined) return url;
  const [, user, password] = /^([^:]*):(.*)$/s.exec(userInfo ?? "") ?? [];
  const login =
    userInfo === undefined
      ? ""
      : password
        ? `${looksLikeToken(user) ? hide(user) : user}:${hide(password)}@`
        : `${hide(userInfo)}@`;
  const segments = path
    .split("/")
    .map((segment, i, all) =>
      segment && (looksLikeToken(segment) || (namesKey(all[i - 1] ?? "") && !/^v\d/.test(segment)))
        ? hide(segment)
        : segment,
    );
  const fields = query.replace(/([?&#])(?:([^=&#]*)=)?([^&#]+)/g, (field, sign, name, value) =>
    namesKey(name ?? "") || looksLikeToken(value) ? `${sign}${name ? `${name}=` : ""}${hide(value)}` : field,
  );
  return start + login + host + segments.join("/") + fields;
}

function parsedObject(text: string): unknown {
  try {
    return /^\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function hideInText(text: string, hide: Hide): string {
  if (KEY_VALUE.test(text)) return hide(text);
  const object = parsedObject(text);
  if (object === undefined)
    return text
      .replace(URL_IN_TEXT, (url) => hideInUrl(url, hide))
      .replace(FIELD_IN_TEXT, (_, start, name, value) => `${start}${hideIn(value, hide, name)}"`);
  const hidden = JSON.stringify(hideIn(object, hide));
  return hidden === JSON.stringify(object) ? text : hidden;
}

function hideIn(value: unknown, hide: Hide, name = "", inGroup = false): unknown {
  if (Array.isArray(value)) return value.map((item) => hideIn(item, hide, name, inGroup));
  if (typeof value === "object" && value !== null) {
    const secret = inGroup || KEY_GROUP.test(wordsOf(name));
    return Object.fromEntries(
      Object.entries(value).map(([field, item]) => [field, hideIn(item, hide, field, secret)]),
    );
  }
  if (typeof value === "number") return namesKey(name) && !/token$/i.test(name) ? hide(`${value}`) : value;
  if (typeof value !== "string" || value === "") return value;
  return (inGroup || namesKey(name)) && !VOCABULARY_TOKEN.test(value) ? hide(value) : hideInText(value, hide);
}

/** A JSON value without its keys, at any depth. A string in it can be JSON itself, an address, or a message that quotes either. */
export const withoutKeys = <T>(value: T): T => hideIn(value, mark) as T;

/** An address without a password, or a key in its query or path. */
export const urlWithoutKeys = (url: string): string => hideInUrl(url, mark);

/** One word of a command line: a value, or `--flag=value`. */
export function wordWithoutKeys(word: string): string {
  const flag = /^--[\w-]+=/.exec(word)?.[0] ?? "";
  const value = word.slice(flag.length);
  return flag + (STARTS_AS_URL.test(value) ? urlWithoutKeys(value) : withoutKeys(value));
}

/** The keys that `withoutKeys` would take out, for finding them where a server repeats them. */
export function keysIn(value: unknown): string[] {
  const keys: string[] = [];
  hideIn(value, (key) => {
    keys.push(key, key.replace(/^(?:Bearer|Basic|Api-Key) /, ""));
    return key;
  });
  return [...new Set(keys)].filter((key) => key !== KEY_MARK);
}

/** What to say beside a printed command whose words went through `wordWithoutKeys`. Nothing, if it lost no key. */
export function keysToPutBack(words: readonly string[]): string | undefined {
  const flags = words.flatMap((word, i) =>
    word.includes(KEY_MARK) ? (/^--[\w-]+(?==)/.exec(word)?.[0] ?? words[i - 1]) : [],
  );
  return flags.length > 0
    ? `Keys are not shown. Put yours back in the place of ${KEY_MARK} in ${[...new Set(flags)].join(" and ")}.`
    : undefined;
}

/**
 * A setting that came from a manifest or a queue has lost its keys. `whole` is the same setting with them, from the
 * environment's `variable`. It must agree in all else, so a key goes only to the address that it was given with.
 */
export function withKeysBack<T>(stored: T, whole: unknown, what: string, variable: string): T {
  if (!JSON.stringify(stored).includes(KEY_MARK)) return stored;
  if (JSON.stringify(withoutKeys(whole)) === JSON.stringify(withoutKeys(stored))) return whole as T;
  throw new InputError(
    `${what} has ${KEY_MARK} in the place of a key, since keys are never stored. Put the key back, or give all of it, with the key, in the variable ${variable}`,
  );
}
