import t from 'tap';
import { readsIn } from '../../reach/support.js';
import { adopt, assertDependsOn, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { adoptNew } from '../adopt-new.js';
import { ADD, goMod, library, program } from './module.js';

const RENAMED = { 'lib/sum/sum.go': ADD.replace('Add', 'Plus'), 'lib/sum/sum_test.go': null };

await t.test('a replace directive, as people save it', needs('go'), async (t) => {
  const rest = '\nrequire example.invalid/lib v0.0.0\n\nreplace (\n\texample.invalid/lib => "../lib" // ours\n)\n';
  const repo = adoptNew(t, {
    ...library('lib', 'lib'),
    'cli/go.mod': goMod('cli', rest).replaceAll('\n', '\r\n'),
    'cli/main.go': program('lib'),
  });
  assertPassesThenSkips(t, repo, 'cli');
  assertDependsOn(t, repo, 'cli', RENAMED, 'FAIL lint');
  assertRow(t, repo, 'lib', { edits: { 'cli/main.go': `${program('lib')}\n// More.\n` }, row: 'SKIP not selected' });
});

await t.test('modules of a go.work import each other with no require', needs('go'), async (t) => {
  const repo = adoptNew(t, {
    'go.work': 'go 1.21\n\nuse ./lib\nuse (\n\t./examples/cli\n)\n',
    ...library('lib', 'lib'),
    'examples/cli/go.mod': goMod('cli'),
    'examples/cli/main.go': program('lib'),
  });
  assertPassesThenSkips(t, repo, 'examples/cli');
  assertDependsOn(t, repo, 'examples/cli', RENAMED, 'FAIL lint');
});

await t.test('what a module embeds from a nested app is an input', async (t) => {
  const repo = adopt(t, {
    'go.mod': goMod('top'),
    'page.go': 'package top\n\nimport "embed"\n\n//go:embed all:web/pages/*.html\nvar Pages embed.FS\n',
    'web/Cargo.toml': '[package]\nname = "web"\nversion = "0.1.0"\n',
    'web/pages/index.html': '<p>\n',
  });
  t.strictSame(readsIn(repo)._root, ['/web/pages']);
});
