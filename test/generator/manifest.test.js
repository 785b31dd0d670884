import { lstatSync, symlinkSync } from 'node:fs';
import t from 'tap';
import { parse } from 'yaml';
import { makeRepo } from '../support/repo.js';
import { app, report, WRITE } from './projects.js';

const isSubsequence = (lines, all) =>
  all.reduce((left, line) => (line === left[0] ? left.slice(1) : left), lines).length === 0;

const SAVED = {
  'block style':
    "# Ours\napps:\n  web:   # the shop\n    stack:    'javascript'\n    timeout: 30 # slow\n\n# Checks\ngates:\n- {name: a,   run: 'true'}\n",
  'four spaces, no last line end':
    'apps:\n    web:\n        stack: javascript\n        # timeout: 30\ninert: [ docs/ ]',
  'a BOM and CRLF': '\uFEFF# Ours\r\napps:\r\n  web:\r\n    stack: javascript\r\n',
  'gates only':
    '---\ndefaults:\n  env: &env\n    PORT: 007\ngates:\n  - name: a\n    env: *env\n    run: |\n      echo a\n\n      echo b\n# The end\n',
  'comments only': '# To do\n',
  'an empty apps:': 'apps:\ngates:\n  - name: a\n    run: echo a\n',
};

for (const [name, saved] of Object.entries(SAVED)) {
  t.test(`new apps are added to a manifest with ${name}, and every line is kept`, async (t) => {
    const repo = makeRepo(t, { ...app('web'), ...app('api'), 'snuff.yaml': saved });
    t.equal(report(repo).status, 0);
    const text = repo.read('snuff.yaml');
    t.ok(isSubsequence(saved.split('\n').filter(Boolean), text.split('\n')), 'kept', { text });
    t.equal(/(?<!\r)\n/.test(text), !saved.includes('\r'), 'one kind of line end');
    const [before, after] = [parse(saved), parse(text)];
    t.strictSame(Object.keys(after.apps).sort(), ['api', 'web']);
    t.strictSame(after.gates, before?.gates);
    t.equal(repo.generate(['--check']).status, 0);
  });
}

t.test('commands stay as they were typed', async (t) => {
  const saved =
    'gates:\n  - name: todo\n    run: "! grep -r TODO ."\n    paths: [ "*.md" ]\n  - name: long\n    run: >\n      echo a\n      # why\n      b\n';
  for (const lineEnd of ['\n', '\r']) {
    const typed = saved.replaceAll('\n', lineEnd);
    const repo = makeRepo(t, { ...app('web', { scripts: { e2e: 'playwright test' } }), 'snuff.yaml': typed });
    t.equal(report(repo).status, 0);
    const text = repo.read('snuff.yaml');
    t.equal(text.slice(0, typed.length), typed);
    t.match(text.slice(typed.length), /^ {2}- name: web-e2e.*^apps:/ms);
    t.equal(repo.generate(['--check']).status, 0);
  }
});

t.test('flow style keeps its comments and values', async (t) => {
  const saved = '# Ours\napps: {web: {stack: javascript, timeout: 30}} # all\n';
  const repo = makeRepo(t, { ...app('web'), ...app('api'), 'snuff.yaml': saved });
  repo.generate(WRITE);
  t.match(repo.read('snuff.yaml'), /# Ours.*# all/s);
  t.match(parse(repo.read('snuff.yaml')).apps, { web: { timeout: 30 }, api: { stack: 'javascript' } });
});

t.test('snuff.json stays the manifest', async (t) => {
  const gates = [{ name: 'a', run: 'echo a' }];
  const repo = makeRepo(t, { ...app('web'), LICENSE: '', 'snuff.json': JSON.stringify({ gates }, null, '\t') });
  repo.generate(WRITE);
  t.match(JSON.parse(repo.read('snuff.json')), { gates, inert: ['/LICENSE'], apps: { web: { stack: 'javascript' } } });
  t.match(repo.read('snuff.json'), /^\t"apps"/m);
  t.notOk(repo.has('snuff.yaml'));
});

t.test('a linked manifest stays a link', async (t) => {
  const repo = makeRepo(t, { ...app('web'), 'config/snuff.yaml': 'gates: []\n' });
  symlinkSync('config/snuff.yaml', repo.path('snuff.yaml'));
  repo.generate(WRITE);
  t.ok(lstatSync(repo.path('snuff.yaml')).isSymbolicLink());
  t.ok(parse(repo.read('config/snuff.yaml')).apps.web);
});

t.test('a repo with gates and no apps gets the root scripts', async (t) => {
  const saved = 'gates:\n  - name: a\n    run: echo a\n';
  const repo = makeRepo(t, { 'snuff.yaml': saved });
  t.equal(repo.generate(['--yes']).status, 0);
  t.strictSame([repo.has('bin/ci'), repo.read('snuff.yaml')], [true, saved]);
});

t.test('the manifest is the list: an inert project is not offered, and a missing one is named', async (t) => {
  const saved = 'apps:\n  web:\n    stack: typescript\n  gone:\n    stack: javascript\ninert: [old/]\n';
  const repo = makeRepo(t, { ...app('web'), 'old/package.json': '{ broken', 'snuff.yaml': saved });
  const { apps, notes } = report(repo);
  t.match(apps, { length: 1, 0: { dir: 'web', stacks: ['typescript'], new: false } });
  t.match(notes.join(), /gone is listed in snuff\.yaml but is not a folder/);
  t.notOk(repo.has('gone'));
});

t.test('folder names stay text', async (t) => {
  const dirs = [
    '007',
    'true',
    'a: b',
    '#x',
    '-rf',
    "it's",
    'é (app)',
    '[slug]',
    'two\nlines',
    '$(touch x)',
    ':colon',
    '__proto__x',
  ];
  const repo = makeRepo(t, Object.assign({ '.gitignore': 'build\n' }, ...dirs.map((dir) => app(dir))));
  t.equal(report(repo).status, 0);
  t.strictSame(Object.keys(parse(repo.read('snuff.yaml')).apps).sort(), dirs.sort());
  const clone = repo.commit().clone('clone');
  t.equal(clone.generate(['--check']).status, 0);
  clone.write({ 'bin/_dispatch': '#!/bin/sh\nprintf %s "$2"\n' });
  t.strictSame(
    dirs.map((dir) => clone.run(clone.path(`${dir}/bin/ci`)).stdout),
    dirs,
    'each stub names its own app',
  );
});
