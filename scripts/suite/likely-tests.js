import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const COMMITS = 1000;
/** A commit counts for one over the number of its files, so these weigh as much as a commit of one and of ten. */
const WEIGHTS = { named: 1, word: 0.1 };
/** For a commit that has only another file of the same folder. It is all that a new file has to go by. */
const NEIGHBOUR_SHARE = 0.05;

const wordsOf = (path) => path.replace(/^\w+\/(?:runtime\/)?|\..*/g, '').split(/[/-]/);

/**
 * The test files that are likely to notice a change of these paths, best first: those that name one, that were
 * committed with one, or whose own path has the same words. Imports would not tell, as the tests run the built commands.
 */
export function likelyTests(root, changed) {
  const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const tests = git('ls-files', '-z', '-co', '--exclude-standard', 'test/*.test.js', ':!test/fixtures')
    .split('\0')
    .filter((path) => path && existsSync(join(root, path)));
  const commits = git('log', `-${COMMITS}`, '--name-only', '--format=%x00')
    .split('\0')
    .map((paths) => paths.split('\n').filter(Boolean));

  const scoreOf = (test) => {
    const text = readFileSync(join(root, test), 'utf8');
    const imports = [...text.matchAll(/from '(\..*)'/g)].map(([, path]) => resolve(root, dirname(test), path));
    const own = commits.filter((paths) => paths.includes(test));
    let score = 0;
    for (const path of changed.filter((one) => !tests.includes(one))) {
      if (text.includes(path.replace(/^src\//, '')) || imports.includes(resolve(root, path))) score += WEIGHTS.named;
      score += WEIGHTS.word * wordsOf(path).filter((word) => wordsOf(test).includes(word)).length;
      for (const paths of own) {
        if (paths.includes(path)) score += 1 / paths.length;
        else if (paths.some((other) => dirname(other) === dirname(path))) score += NEIGHBOUR_SHARE / paths.length;
      }
    }
    return changed.includes(test) ? Number.MAX_VALUE : score;
  };
  return tests
    .map((test) => ({ test, score: scoreOf(test) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ test }) => test);
}
