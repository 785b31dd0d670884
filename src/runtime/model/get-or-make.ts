/** The value under `key`, which is made and stored the first time. */
export function getOrMake<K, V>(table: Map<K, V>, key: K, make: () => V): V {
  const known = table.get(key);
  if (known !== undefined || table.has(key)) return known as V;
  const made = make();
  table.set(key, made);
  return made;
}

/** Wraps a function so that it works out its answer once for each list. */
export function oncePerList<V>(make: (list: string[]) => V): (list: string[]) => V {
  const answers = new WeakMap<string[], V>();
  return (list) => {
    if (!answers.has(list)) answers.set(list, make(list));
    return answers.get(list) as V;
  };
}
