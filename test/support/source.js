import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PACKAGE } from './repo.js';

export const { loadSource } = await import(pathToFileURL(join(PACKAGE, 'scripts/load-source.js')));
