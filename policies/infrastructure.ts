// Tells a failure of the network, or of a server that a user's code relies on, from a mistake in that code.
// harness/python/tableloop/infrastructure.py does the same for Python.

/**
 * Classes are matched by name, since the `InfrastructureError` that a user imports is not the bundled worker's copy.
 * `AbortSignal.timeout` throws the second, and OpenAI's client the third.
 */
const NAMES = ["InfrastructureError", "TimeoutError", "APIConnectionError"];

/** Node's codes for a connection that cannot be made or breaks. The last two are `fetch`'s, in the middle of a body. */
const CODES = [
  "ECONNREFUSED",
  "ECONNRESET",
  "ETIMEDOUT",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "ENOTFOUND",
  "EAI_AGAIN",
  "UND_ERR_SOCKET",
  "UND_ERR_BODY_TIMEOUT",
];

type CodedError = Error & { code?: unknown };

function withCauses(thrown: unknown): CodedError[] {
  const chain: CodedError[] = [];
  for (let error = thrown; error instanceof Error && !chain.includes(error); error = error.cause)
    chain.push(error);
  return chain;
}

function namesOf(error: Error): string[] {
  const names = [error.name];
  for (let type = error.constructor; type; type = Object.getPrototypeOf(type)) names.push(type.name);
  return names;
}

const isInfrastructure = (error: CodedError): boolean =>
  error.message === "fetch failed" ||
  CODES.includes(String(error.code)) ||
  namesOf(error).some((name) => NAMES.includes(name));

/** If the infrastructure is to blame for `thrown`, its message and those of its causes. */
export function infrastructureFailure(thrown: unknown): string | undefined {
  const chain = withCauses(thrown);
  if (!chain.some(isInfrastructure)) return undefined;
  return chain.map(({ message, code, name }) => message || String(code ?? name)).join(": ");
}
