import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { PROJECT } from '../support/repo.js';
import { adopt, scriptOf } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { DIRS, FILES } from './apps.js';

const STEPS = ['format', 'lint', 'build', 'test', 'dependencies'];
const linesOf = (repo, dir) =>
  STEPS.map((step) =>
    repo
      .read(scriptOf(repo, dir, step))
      .trimEnd()
      .split('\n'),
  );
const lengthsOf = (repo, dir) => linesOf(repo, dir).map(({ length }) => length);
const repo = adopt(t, FILES);

t.test("an app's steps have a median of at most 8 lines, and at most 15", async (t) => {
  for (const dir of DIRS) {
    const [, , median, , longest] = lengthsOf(repo, dir).sort((a, b) => a - b);
    t.ok(median <= 8 && longest <= 15, `${dir}: ${lengthsOf(repo, dir)}`);
  }
});

t.test('nested apps add one line, however many there are', async (t) => {
  const nested = DIRS.flatMap((dir) => ['a', 'b', 'c'].map((name) => [`${dir}/${name}/go.mod`, `module ${name}\n`]));
  const crowded = adopt(t, { ...FILES, ...Object.fromEntries(nested) });
  for (const dir of DIRS) {
    const plain = lengthsOf(repo, dir);
    const lengths = lengthsOf(crowded, dir);
    t.ok(
      lengths.every((length, index) => length <= Math.min(plain[index] + 1, 15)),
      `${dir}: ${lengths}`,
    );
  }
});

t.test('no step ends before a line that is appended to it', async (t) => {
  const lines = DIRS.flatMap((dir) => linesOf(repo, dir).flat());
  t.strictSame(
    lines.filter((line) => /^[^#]*(?<!bundle |\|\| )(?<![\w-])(exit|exec)\b/.test(line)),
    [],
  );
});

t.test('the steps and the library pass shellcheck', needs('shellcheck'), async (t) => {
  const library = repo.git('ls-files', 'bin/_lib/*.sh').split('\n');
  const steps = DIRS.flatMap((dir) => STEPS.map((step) => scriptOf(repo, dir, step)));
  t.match(repo.run('shellcheck', [...library, ...steps]), { status: 0, output: /^$/ });
});

t.test('the manual has an example of each function', async (t) => {
  const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
  const manual = ['steps.md', ...readdirSync(join(PROJECT, 'docs/stacks')).map((name) => `stacks/${name}`)]
    .map((name) => read(`docs/${name}`))
    .join('');
  const library = readdirSync(join(PROJECT, 'templates/lib')).map((name) => read(`templates/lib/${name}`));
  const functions = library.join('').match(/^[a-z]\w+(?=\(\) [({]$)/gm);
  t.ok(functions.includes('each_file'));
  t.strictSame(
    functions.filter((name) => !new RegExp(`\\b${name}[ \`]`).test(manual)),
    [],
  );
});
