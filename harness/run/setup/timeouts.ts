import type { RetrySettings } from "../../../policies/endpoint.ts";
import type { CheckedOptions } from "./options.ts";

/** A first inference can take minutes while the server compiles its model, so it gets longer than the greeting. */
const ANSWER_SECONDS = 300;
const GREETING_SECONDS = 10;

export const timeoutsOf = ({ timeout, retries = 3 }: CheckedOptions): RetrySettings => ({
  timeout: timeout ?? ANSWER_SECONDS,
  greetingTimeout: timeout ?? GREETING_SECONDS,
  retries,
});
