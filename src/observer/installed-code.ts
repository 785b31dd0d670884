// What an installed package may take from the repo without opening a file of it.
import { getOrMake } from '../runtime/model/get-or-make.js';
import { type Reads, readFileSync } from './session.js';

/** Lines that move show in a stack trace. */
export const READS_STACKS = /\.stack\b|prepareStackTrace/;
/** The other fields are among an app's settings. */
const READS_VERSIONS = /npm_package_(?!name|config|json)/;
const CODE = /\.[cm]?js$/;
/** They are large, and hand neither to the repo's code. */
const KNOWN_TOOLS = /\/node_modules\/(?:vite|vitest|@vitest|chai|eslint|prettier|typescript)\//;

/** Taken before a test can change them. */
const { npm_package_json: manifest = '', npm_package_version: version } = process.env;
const known = new Map<string, { versions: boolean; lines: boolean }>();

/** For each file of a package that a process reads. */
export function noteInstalledCode(reads: Reads, file: string): void {
  if (!CODE.test(file) || KNOWN_TOOLS.test(file) || file === __filename) return;
  const { versions, lines } = getOrMake(known, file, () => {
    const code = readFileSync(file, 'latin1');
    return { versions: READS_VERSIONS.test(code), lines: reads.session.runner === 'vitest' && READS_STACKS.test(code) };
  });
  if (lines) reads.note('lines');
  if (!versions) return;
  const path = reads.inRepo(manifest);
  if (path) reads.note('file', path);
  else if (version) reads.note('all');
}
