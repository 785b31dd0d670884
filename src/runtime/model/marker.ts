import { digest } from './digest.js';

const MARKER = /^# Written by create-snuff-bins \(([0-9a-f]{8})\).*\n/m;

function checksum(unmarked: string): string {
  return digest(unmarked).slice(0, 8);
}

/** Adds the line, after the shebang, by which we later know our script and whether someone has edited it. */
export function mark(script: string): string {
  return script.replace('\n', `\n# Written by create-snuff-bins (${checksum(script)}). Your edits are kept.\n`);
}

/** The checksum of the script as we wrote it. */
export function markedChecksum(script: string): string | undefined {
  return MARKER.exec(script.replaceAll('\r\n', '\n'))?.[1];
}

export function authorship(script: string): 'ours' | 'edited' | 'foreign' {
  const written = markedChecksum(script);
  if (!written) return 'foreign';
  return checksum(script.replaceAll('\r\n', '\n').replace(MARKER, '')) === written ? 'ours' : 'edited';
}
