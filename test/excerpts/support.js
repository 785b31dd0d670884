import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Repo, temporaryFolder } from '../support/repo.js';
import { loadSource } from '../support/source.js';

export const { excerptOf } = loadSource('runtime/report/excerpt.ts');

/** The excerpt of a step that ran in `dir` of a checkout holding `files`. `output` may be a function of the root. */
export function excerpt(t, output, { files = [], dir = '.', start = 0, checkout = 'checkout', ...rules } = {}) {
  const root = join(temporaryFolder(t), checkout);
  const path = join(dirname(root), 'step.log');
  new Repo(root, dirname(root)).write(Object.fromEntries(files.map((file) => [file, ''])));
  writeFileSync(path, typeof output === 'function' ? output(root) : output);
  return excerptOf({ path, start, dir, root }, rules);
}

export function numbered(count, line) {
  return Array.from({ length: count }, (_, index) => `${line.replaceAll('#', index + 1)}\n`).join('');
}
