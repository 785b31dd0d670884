/** The value under `key`, which is made and stored the first time. */
export function getOrMake<K, V>(table: Map<K, V>, key: K, make: () => V): V {
  if (!table.has(key)) table.set(key, make());
  return table.get(key) as V;
}
