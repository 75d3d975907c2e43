/** The value that a map keeps under a key, which is made when it is first asked for. */
export function once<Key, Value>(kept: Map<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  if (!kept.has(key)) kept.set(key, make(key));
  return kept.get(key) as Value;
}
