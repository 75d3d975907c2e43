import type { RetrySettings } from "../../../policies/endpoint.ts";
import type { CheckedOptions } from "./options.ts";

/** A first inference can take minutes, while a server compiles its model. A greeting cannot. */
const ANSWER_SECONDS = 300;
const GREETING_SECONDS = 10;

export const patienceOf = ({ timeout, retries = 3 }: CheckedOptions): RetrySettings => ({
  timeout: timeout ?? ANSWER_SECONDS,
  greetingTimeout: timeout ?? GREETING_SECONDS,
  retries,
});
