import { readFileSync } from 'node:fs';

export const VERSION = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version;

/** The first line of each file of the runtime. The generator reads the version back from it. */
export const STAMP = `create-snuff-bins ${VERSION}. Upgrades replace this file, and create-snuff-bins --check verifies it.`;
