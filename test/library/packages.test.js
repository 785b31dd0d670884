import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import t from 'tap';
import { goMod } from '../stacks/go/module.js';
import { cargoToml, crate } from '../stacks/rust/crate.js';
import { inEveryShell } from './support.js';

const APP = 'my (app)';

/** Runs a test step as the runtime does. `passed` and what is reported are relative to the app. */
function report(repo, body, passed = []) {
  const env = { SNUFF_PASSED: join(repo.outside, 'passed'), SNUFF_READS: join(repo.outside, 'reads') };
  writeFileSync(env.SNUFF_PASSED, passed.map((part) => `${APP}/${part}\n`).join(''));
  writeFileSync(env.SNUFF_READS, '');
  const result = repo.step(body, [], { env });
  const lines = readFileSync(env.SNUFF_READS, 'utf8')
    .split('\n')
    .map((line) => line.split('\t'));
  const parts = (kind) => [...new Set(lines.flatMap(([first, part]) => (first === kind ? part : [])))];
  const sees = (path, [kind, , folder, regex = '']) =>
    kind === 'all' ||
    (new RegExp(regex).test(path) &&
      (kind === 'tree'
        ? folder === '.' || path.startsWith(`${folder}/`)
        : kind === 'folder' && join(path, '..') === folder));
  const inApp = (list) => list.map((part) => part.slice(APP.length + 1) || '.').sort();
  const reads = (part, path) => lines.some((line) => [part, ''].includes(line[1]) && sees(`${APP}/${path}`, line));
  return {
    ...result,
    ...Object.fromEntries(['found', 'ran', 'passed'].map((kind) => [kind, inApp(parts(kind))])),
    readers: (path) => inApp(parts('ran').filter((part) => reads(part, path))),
  };
}

const goFile = (name, imports, code = '') =>
  `package ${name}\n${imports.map((path) => `import _ "${path.replace('~', 'example.invalid/m')}"\n`).join('')}${code}\n`;
const goTest = (name, imports = [], body = '') =>
  goFile(name, imports, `import "testing"\nfunc TestIt(t *testing.T) { ${body} }`);

inEveryShell(
  t,
  'Go packages',
  (t, setUp) => {
    const repo = setUp(
      {
        'go.mod': goMod('m', 'require example.invalid/far v0.0.0\nreplace example.invalid/far => ./far\n'),
        'far/go.mod': goMod('far'),
        'far/far.go': goFile('far', []),
        'base/base.go': goFile('base', ['example.invalid/far', 'embed'], '//go:embed kept/a.go\nvar text string'),
        'base/kept/a.go': '//go:build ignore\n\npackage kept\n',
        'base/base_test.go': goTest('base_test', ['~/kit'], '_ = "../testdata/a.json"'),
        'kit/kit.go': goFile('kit', ['~/base']),
        'tagged/a_test.go': `//go:build slow\n\n${goTest('tagged', ['~/base'])}`,
        'alone/a_test.go': goTest('alone', [], 't.Fail()'),
        'cmd/main.go': goFile('main', ['os/exec'], 'func main() {}'),
        'starts/a_test.go': goTest('starts', ['os/exec']),
        'climbs/a_test.go': goTest('climbs', [], '_ = "../base"'),
      },
      APP,
    );
    const step = 'use go\neach_package go test -tags slow -- "$@"';
    const all = ['alone', 'base', 'climbs', 'cmd', 'kit', 'starts', 'tagged'];
    const first = report(repo, step);
    t.strictSame([first.status, first.found, first.ran, first.passed], [1, all, all, all.slice(1)], first.output);
    const readers = {
      'far/far.go': ['base', 'kit', 'tagged'],
      'base/kept/new.go': ['base', 'kit', 'tagged'],
      'base/base_test.go': ['base'],
      'kit/kit.go': ['base', 'kit'],
      'cmd/main.go': ['cmd'],
    };
    for (const [path, parts] of Object.entries(readers))
      t.strictSame(first.readers(path), [...parts, 'climbs', 'starts'].sort(), path);
    for (const path of ['data/a.sql', 'kit/testdata/a.go']) t.strictSame(first.readers(path), all, path);

    const second = report(repo, step, all.slice(0, -1));
    t.match(second, { status: 0, stdout: /^ok +\t\S+tagged\t.*\n$/ });
    t.strictSame([second.found, second.ran], [all, ['tagged']]);
    t.match(report(repo, step, all), { status: 0, stdout: 'Every package has passed' });
    symlinkSync('../base', repo.path(`${APP}/kit/linked`));
    t.match(report(repo, step, all), { status: 1, stdout: 'TestIt' }, 'with a link to sources, all of them run');
  },
  ['go'],
);

inEveryShell(
  t,
  'Cargo members',
  (t, setUp) => {
    const uses = (name, options = '', table = 'dependencies') =>
      `[${table}]\n${name} = { path = "../${name}"${options} }\n`;
    const repo = setUp(
      {
        'Cargo.toml': cargoToml('top', '[workspace]\nmembers = ["base", "user", "wide", "kit", "spy"]\n'),
        'src/lib.rs': '',
        ...crate('base', 'base', '', `[features]\nmore = []\n${uses('kit', '', 'dev-dependencies')}`),
        ...crate('kit', 'kit', 'pub const NOTES: &str = "../README.md";\n'),
        ...crate('user', 'user', '', uses('base')),
        ...crate('wide', 'wide', '', uses('base', ', features = ["more"]')),
        ...crate('spy', 'spy', '#[path = "../../kit/src/lib.rs"]\npub mod kit;\n'),
      },
      APP,
    );
    const step = 'use rust\ncargo() { case $1 in test) echo "$@" ;; *) command cargo "$@" ;; esac; }\n';
    const run = (passed) => report(repo, `${step}each_crate cargo test --workspace -- "$@"`, passed);
    const others = ['base', 'kit', 'spy', 'user', 'wide'];
    const first = run();
    t.strictSame([first.stdout, first.found, first.ran], ['test --workspace\n', ['.', ...others], ['.', ...others]]);
    const readers = {
      'src/lib.rs': ['.'],
      'base/src/lib.rs': ['base', 'user', 'wide'],
      'base/tests/a.rs': ['base'],
      'kit/src/lib.rs': ['base', 'kit'],
    };
    for (const [path, parts] of Object.entries(readers))
      t.strictSame(first.readers(path), [...parts, 'spy'].sort(), path);
    t.strictSame(first.readers('kit/a.json'), first.ran);

    const without = (...due) => run(others.filter((name) => !due.includes(name))).stdout;
    t.equal(without('wide'), 'test --package=top@0.1.0 --package=wide@0.1.0\n');
    t.equal(without('user'), 'test --workspace\n', 'alone, it would get base with fewer features');
    repo.write({ [`${APP}/tests/a.rs`]: 'use std::process::{\n    Command,\n};\n', [`${APP}/kit/src/main.rs`]: '' });
    t.equal(without(), 'test --package=top@0.1.0 --package=kit@0.1.0\n', 'a test may start any program');
  },
  ['cargo'],
);
