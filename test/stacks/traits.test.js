import t from 'tap';
import { loadSource } from '../support/source.js';
import { adopt, scriptOf } from '../support/stack-contract.js';
import { adoptNew } from './adopt-new.js';
import { FILES } from './apps.js';

const { traitsOf, cautiousTraits, STEP_NAMES, openRepoFiles, mark, stacksNamed, loadDigest } = loadSource(
  'runtime/config/step-traits.ts',
  'runtime/config/repo-files.ts',
  'runtime/model/traits.ts',
  'runtime/model/marker.ts',
  'runtime/model/digest.ts',
  'runtime/stacks/index.ts',
);

await loadDigest();
const repo = adoptNew(t, FILES);
const open = () => openRepoFiles(repo.root, (name) => Object.keys(FILES).filter((path) => path.endsWith(`/${name}`)));
const traits = (dir, step) => traitsOf(step, scriptOf(repo, dir, step), dir, open());

const WORDS = {
  writesSources: 'rewrites',
  takesPaths: 'paths',
  judgesFilesAlone: 'alone',
  measuresCoverage: 'coverage',
  makesOutputs: 'outputs',
  keepsOrder: 'ordered',
};
const summary = (found) =>
  [...Object.keys(WORDS).flatMap((key) => (found[key] ? WORDS[key] : [])), `[${found.writes ?? '?'}]`].join(' ');

t.test("an unedited step has its tools' traits", async (t) => {
  const FORMATS = 'rewrites paths alone []';
  const expected = {
    python: [FORMATS, 'paths alone []', '[__pycache__/]', 'paths coverage [?]'],
    typed: [FORMATS, 'paths []', '[__pycache__/,.mypy_cache/]', 'paths coverage [?]'],
    rust: ['rewrites paths []', 'paths [?]', 'outputs [?]', 'paths [?]'],
    go: [FORMATS, 'paths []', '[]', 'paths [?]'],
    ruby: ['rewrites paths []', 'paths []', '[]', 'paths coverage [?]'],
    rails: ['[]', 'rewrites paths []', '[?]', 'paths coverage [?]'],
    swift: [FORMATS, 'paths alone []', 'outputs [?]', '[?]'],
    xcode: [FORMATS, 'paths []', 'outputs [?]', 'coverage [?]'],
    'python-rust': ['rewrites paths []', 'paths [?]', 'outputs [?]', 'paths coverage outputs [?]'],
  };
  for (const [dir, steps] of Object.entries(expected)) {
    t.strictSame(
      STEP_NAMES.map((step) => summary(traits(dir, step))),
      steps,
      dir,
    );
  }
});

t.test('so has a step that judges only the files that change', async (t) => {
  const { root } = adopt(t, FILES);
  const files = openRepoFiles(root, () => []);
  const found = ['go/bin/lint', 'rust/bin/format', 'rust/bin/lint'].map((path) => {
    const [dir, , step] = path.split('/');
    return summary(traitsOf(step, path, dir, files));
  });
  t.strictSame(found, ['paths []', 'rewrites paths alone []', 'paths [?]']);
});

t.test('any other step has the cautious ones', async (t) => {
  const written = repo.read('go/bin/build');
  const unmarked = written.replace(/^# Written.*\n/m, '');
  const scripts = {
    edited: `${written}echo more\n`,
    foreign: unmarked,
    'from before the library': mark('#!/bin/sh\nset -eu\ngo build -o /dev/null ./...\n'),
    'an unknown command': mark(`${unmarked}echo a && constructor\n`),
    'an unknown verb': mark(`${unmarked}cargo fix\n`),
  };
  for (const [what, script] of Object.entries(scripts)) {
    repo.write({ 'go/bin/build': script });
    t.strictSame(traits('go', 'build'), cautiousTraits('build'), what);
  }
  repo.write({ 'go/bin/build': `\uFEFF${written.replaceAll('\n', '\r\n')}` });
  t.equal(summary(traits('go', 'build')), '[]', 'CRLF and a BOM are no edit');
  repo.remove('go/bin/build');
  t.strictSame(traits('go', 'build'), cautiousTraits('build'), 'missing');
});

t.test('each stack names its package', async (t) => {
  const nameOf = (stack, dir = stack) => stacksNamed([stack])[0].describe(dir, open()).packageName;
  t.strictSame(
    [nameOf('python'), nameOf('rust'), nameOf('go'), nameOf('ruby'), nameOf('rails')],
    ['shop', 'sum', 'example.com/greet', 'price', undefined],
  );
  t.strictSame([nameOf('ios', 'swift'), nameOf('ios', 'xcode')], ['Kit', 'My Shop']);
});
