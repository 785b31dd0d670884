import { closest, distance } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, or else the first few. */
export function suggest(name: string, known: string[]): string {
  if (known.length === 0) return 'There are none';
  const nearest = closest(name, known);
  if (distance(name, nearest) <= Math.max(2, name.length / 3)) return `Did you mean "${nearest}"?`;
  return `Use one of: ${known.slice(0, 24).join(', ')}${known.length > 24 ? ', …' : ''}`;
}
