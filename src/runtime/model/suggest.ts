import { closest, distance } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, or else the first few of `known`. */
export function suggest(name: string, known: string[], unlisted: string[] = []): string {
  const nearest = closest(name, [...known, ...unlisted]);
  if (nearest && distance(name, nearest) <= Math.max(2, name.length / 3)) return `Did you mean "${nearest}"?`;
  if (known.length === 0) return 'There are none';
  return `Use one of: ${known.slice(0, 24).join(', ')}${known.length > 24 ? ', …' : ''}`;
}
