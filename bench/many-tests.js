// Whether time and memory grow in step with the number of test files, and of changed files under a coverage bar.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ALL_SKIPPED, commit, GENERATOR, ours, repeated, settle } from './fixtures.js';
import { git, put } from './make-repo.js';
import { race, runWithMemory, setUp, WORK } from './measure.js';
import { PEER_FILES, turbo } from './peers.js';
import { SCALE } from './series/model.js';
import { printHeading, printRow, verdict } from './table.js';

const COUNTS = [500, 2000].map((count) => Math.ceil(count * SCALE));
const FILES_PER_FOLDER = 20;

const stemOf = (at) => `apps/shop/src/d${Math.floor(at / FILES_PER_FOLDER)}/fee${at}`;

/** The first module of each folder is imported by the others. Each further `revision` adds a covered line. */
function source(at, revision) {
  const first = at - (at % FILES_PER_FOLDER);
  const [head, start] =
    at === first ? ['', 'cents'] : [`import { fee as base } from './fee${first}.js';\n\n`, 'base(cents)'];
  const limits = Array.from({ length: revision }, (_, line) => `  total = Math.min(total, ${1e6 + line});\n`);
  return `${head}export function fee(cents) {\n  let total = ${start};\n${limits.join('')}  total += 1;\n  return total;\n}\n`;
}

const test = (at) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fee } from './fee${at}.js';

test('adds the fee', () => assert.equal(fee(100), ${at % FILES_PER_FOLDER ? 102 : 101}));
`;

function makeApp(count) {
  const cwd = join(WORK, `many-tests-${count}`);
  rmSync(cwd, { recursive: true, force: true });
  put(cwd, 'package.json', { name: 'root', private: true, packageManager: 'npm@11.0.0', workspaces: ['apps/*'] });
  put(cwd, 'apps/shop/package.json', { name: 'shop', private: true, type: 'module', scripts: { test: 'node --test' } });
  put(cwd, 'turbo.json', PEER_FILES['turbo.json']);
  put(cwd, '.gitignore', 'node_modules\n.turbo\n');
  for (let at = 0; at < count; at++) {
    put(cwd, `${stemOf(at)}.js`, source(at, 0));
    put(cwd, `${stemOf(at)}.test.js`, test(at));
  }
  git(cwd, 'init', '-q', '-b', 'main');
  commit(cwd);
  setUp(cwd, [...GENERATOR, '--yes']);
  commit(cwd);
  return cwd;
}

/** `{ [work]: { milliseconds, megabytes } }`. */
function measure(count) {
  const cwd = makeApp(count);
  const mustRun = (...argv) => {
    settle(cwd);
    const result = runWithMemory({ cwd, argv });
    if (!/^PASS/m.test(result.output)) throw new Error(`${argv.join(' ')} ran nothing\n${result.output}`);
    commit(cwd);
    return result;
  };
  const results = { 'Cold `bin/ci`': mustRun('bin/ci', '--all') };
  put(cwd, `${stemOf(1)}.js`, source(1, 1));
  results['`bin/ci` after one edit'] = mustRun('bin/ci');

  settle(cwd);
  const idle = repeated(ours(cwd, { expect: ALL_SKIPPED }));
  const [time, turboTime] = race([idle, turbo(cwd, { expect: /FULL TURBO/ })], 11);
  results['Nothing to re-run'] = { ...runWithMemory(idle), milliseconds: time };
  results['The same for native turbo'] = { ...runWithMemory(turbo(cwd)), milliseconds: turboTime };

  for (let at = 0; at < count; at++) put(cwd, `${stemOf(at)}.js`, source(at, 2));
  results['`bin/changed` with a line added to every source'] = mustRun('bin/changed');
  return results;
}

export function manyTests() {
  const [few, many] = COUNTS.map(measure);
  const headings = COUNTS.flatMap((count) => [`${count} test files, ms`, 'Peak memory, MB']);
  printHeading('Work', ...headings, 'Growth in time', 'In memory', 'Goal');
  for (const work of Object.keys(few)) {
    const cells = [few, many].flatMap(({ [work]: result }) => [result.milliseconds, result.megabytes]);
    const growth = ['milliseconds', 'megabytes'].map((unit) => many[work][unit] / few[work][unit]);
    const linear = COUNTS[1] / COUNTS[0];
    // Two runs of the same work differ by up to a tenth.
    const isLinear = Math.max(...growth) <= linear * 1.1;
    const goal = `${linear.toFixed(0)}x: ${verdict(isLinear)}`;
    printRow(work, ...cells.map((value) => value.toFixed(0)), ...growth.map((ratio) => `${ratio.toFixed(2)}x`), goal);
  }
}
