/** The value under `key`, which is made and stored the first time. */
export function getOrMake<K, V>(table: Map<K, V>, key: K, make: () => V): V {
  const known = table.get(key);
  if (known !== undefined || table.has(key)) return known as V;
  const made = make();
  table.set(key, made);
  return made;
}
