/** The first few names, and a count of the rest. */
export function someOf(names: string[], most = 10): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
