import t from 'tap';
import { stringify } from 'yaml';
import { sh } from '../installs/support.js';
import { pyproject } from '../stacks/python/project.js';
import { makeRepo } from '../support/repo.js';
import { loadSource } from '../support/source.js';
import { needs } from '../support/toolchain.js';
import { managers, workspace } from './support.js';

const { loadDigest, openLockfile } = loadSource('runtime/model/digest.ts', 'runtime/lockfiles/open-lockfile.ts');
await loadDigest();

/** Cuts slices from the repo's lockfile, or from another text in its place. */
function slicing(repo, lockfile, companions = []) {
  const texts = new Map(companions.map((path) => [path, repo.read(path)]));
  return (member, uses = {}, text = repo.read(lockfile)) =>
    openLockfile(lockfile, text, texts)?.slice({
      ...{ dir: `packages/${member}`, reached: [], imports: [], programs: [], words: [] },
      ...uses,
    });
}

const namesIn = (slice) => slice.packages.map(({ name }) => name);

/** The lockfile with another checksum for a package, and nothing else changed. */
function withOtherChecksum(text, name) {
  const entry = new RegExp(
    `(^(?: {0,4}["']?(?:node_modules/)?|name = ")${name}(?:@|": [[{]|"\n)[^]*?(?:sha512-|checksum: |sha256:))`,
    'm',
  );
  return text.replace(entry, '$1A');
}

const MEMBERS = (link) => ({
  plain: {},
  odd: { dependencies: { 'is-odd': '3.0.1' } },
  linked: { dependencies: { '@shop/odd': link } },
  aliased: { dependencies: { time: 'npm:ms@2.1.3' } },
  old: { dependencies: { 'is-number': '4.0.0' } },
  peered: { dependencies: { fdir: '6.4.3' } },
  tools: {
    devDependencies: {
      picomatch: '4.0.2',
      '@types/ms': '2.1.0',
      'eslint-config-shop-rules': 'npm:isarray@2.0.5',
      'prettier-plugin-shop': 'npm:wrappy@1.0.2',
      which: '2.0.2',
    },
  },
});

for (const [manager, { lockfile, install, link }, options] of managers()) {
  t.test(manager, options, async (t) => {
    const files = workspace(manager, MEMBERS(link), { devDependencies: { 'is-plain-obj': '2.1.0' } });
    const repo = sh(makeRepo(t, { ...files, '.npmrc': 'auto-install-peers=false\n' }), install);
    const companions = lockfile === 'yarn.lock' ? Object.keys(files).filter((path) => path.endsWith('.json')) : [];
    const slice = slicing(repo, lockfile, companions);
    const has = (nameOrVersion, member, uses) =>
      slice(member, uses).packages.some(({ name, version }) => [name, version].includes(nameOrVersion));
    const movedBy = (name) => {
      const text = withOtherChecksum(repo.read(lockfile), name);
      return Object.keys(MEMBERS()).filter((member) => slice(member).digest !== slice(member, {}, text).digest);
    };

    t.strictSame(movedBy('is-odd'), ['odd', 'linked']);
    t.strictSame(movedBy('isexe'), ['tools'], 'a dependency of a dependency counts');
    t.strictSame(movedBy('is-plain-obj'), Object.keys(MEMBERS()), "the root's packages count for all");
    const versions = (member, uses) =>
      slice(member, uses).packages.flatMap(({ name, version }) => (name === 'is-number' ? version : []));
    t.strictSame([versions('odd'), versions('old')], [['6.0.0'], ['4.0.0']], 'each has the version that it resolves');
    t.strictSame(
      versions('plain', { imports: ['is-number'] }).sort(),
      ['4.0.0', '6.0.0'],
      'any may be the hoisted one',
    );
    t.ok(has('2.1.3', 'aliased') && has('2.1.3', 'plain', { imports: ['time'] }), 'a package under another name');

    t.ok(has('isexe', 'plain', { imports: ['which'] }), 'an import that is not declared');
    t.ok(has('is-odd', 'plain', { reached: ['packages/odd/helper.js'] }), "another member's file that it runs");
    t.ok(has('2.0.5', 'plain', { words: ['shop-rules'] }), 'a plugin by its short name');
    t.notOk(has('2.0.5', 'plain', { imports: ['shop-rules'] }));
    t.ok(has('1.0.2', 'plain'), 'a plugin that is searched for');
    t.equal(has('@types/ms', 'plain'), manager !== 'pnpm', 'ambient types, where they are hoisted');
    t.ok(has('@types/ms', 'plain', { imports: ['ms'] }));
    // Yarn 1 lists neither peers nor programs, and pnpm gives a member only the programs that it declares.
    if (manager !== 'yarn') t.ok(has('picomatch', 'peered'), 'an optional peer that another member installs');
    if (manager === 'yarn') t.equal(slice('plain', { programs: ['node-which'] }), undefined);
    else t.equal(has('which', 'plain', { programs: ['node-which'] }), manager !== 'pnpm');

    t.equal(slice('plain', {}, `<<<<<<< HEAD\n${repo.read(lockfile)}=======\n`), undefined, 'a conflict counts whole');
  });
}

t.test('pnpm: its settings count for every member, and may hoist the packages', needs('pnpm'), async (t) => {
  const members = { plain: {}, typed: { dependencies: { '@types/ms': '2.1.0' } } };
  const repo = makeRepo(t, { ...workspace('pnpm', members), '.npmrc': 'shamefully-hoist=true\n' });
  const slice = slicing(sh(repo, 'pnpm install --lockfile-only'), 'pnpm-lock.yaml', ['.npmrc']);
  const text = repo.read('pnpm-lock.yaml');
  const { digest } = slice('plain');
  t.ok(namesIn(slice('plain')).includes('@types/ms'));
  t.equal(slice('plain', { programs: ['unheard-of'] }), undefined);
  t.not(slice('plain', {}, `${text}\npatchedDependencies:\n  ms: abc\n`).digest, digest);
  t.not(slice('plain', {}, `---\nimporters: {}\n---\n${text}`).digest, digest, 'as does a document before them');
  t.equal(slice('plain', {}, text.replace("'9.0'", "'99.0'")), undefined, 'an unknown version counts whole');
});

t.test('pnpm: the patterns for ESLint and Prettier hoist only those', needs('pnpm'), async (t) => {
  const members = { plain: {}, tools: { dependencies: { '@types/ms': '2.1.0', eslint: 'npm:isarray@2.0.5' } } };
  const repo = makeRepo(t, { ...workspace('pnpm', members), '.npmrc': 'public-hoist-pattern[]=*eslint*\n' });
  const slice = slicing(sh(repo, 'pnpm install --lockfile-only'), 'pnpm-lock.yaml', ['.npmrc']);
  t.strictSame(namesIn(slice('plain')).sort(), ['./.', './packages/plain', 'isarray']);
});

t.test('pnpm: the spelling of nested peers counts only where it tells two packages apart', async (t) => {
  const slice = slicing(makeRepo(t), 'pnpm-lock.yaml');
  const digestOf = (used, ...others) => {
    const importers = { '.': {}, 'packages/a': { dependencies: { rule: { specifier: '1', version: used } } } };
    const snapshots = Object.fromEntries([used, ...others].map((version) => [`rule@${version}`, {}]));
    const text = stringify({ lockfileVersion: '9.0', importers, packages: { 'rule@1': {} }, snapshots });
    return slice('a', {}, text).digest;
  };
  const [short, long, other] = ['1(lint@1)(ts@1)', '1(lint@1(x@1(y@1)))(ts@1)', '1(lint@1(x@2))(ts@1)'];
  t.equal(digestOf(short), digestOf(long));
  t.not(digestOf(short), digestOf('1(lint@1)(ts@2)'));
  t.not(digestOf(long, other), digestOf(other, long));
});

t.test("pnpm: a member's version is the hoisted one, whichever packages ask for another", needs('pnpm'), async (t) => {
  const digestWith = (old, others) => {
    const repo = makeRepo(
      t,
      workspace('pnpm', { plain: {}, old: { dependencies: old }, odd: { dependencies: others } }),
    );
    sh(repo, 'pnpm install');
    const { version } = JSON.parse(repo.read('node_modules/.pnpm/node_modules/is-number/package.json'));
    return [version, slicing(repo, 'pnpm-lock.yaml')('plain', { imports: ['is-number'] }).digest];
  };
  const odd = { 'is-odd': '3.0.1' };
  const [version, digest] = digestWith({ 'is-number': '7.0.0' }, odd);
  t.equal(version, '7.0.0');
  t.strictSame(digestWith({ 'is-number': '7.0.0' }, { ...odd, 'to-regex-range': '5.0.1' }), [version, digest]);
  const indirect = digestWith({ 'to-regex-range': '5.0.1' }, odd);
  t.strictSame([indirect[0], indirect[1] === digest], ['6.0.0', false]);
});

t.test('uv', needs('uv'), async (t) => {
  const member = (name, dependencies, dev = []) => ({
    [`packages/${name}/pyproject.toml`]: pyproject(name, { dependencies, dev }),
  });
  const sources = '[tool.uv.sources]\ndates = { workspace = true }\n[tool.uv.workspace]\nmembers = ["packages/*"]\n';
  const repo = makeRepo(t, {
    'pyproject.toml': pyproject('shop', { dependencies: ['dates', 'idna'], dev: ['tomli'], rest: sources }),
    ...member('plain', []),
    ...member('dates', ['python-dateutil==2.8.2']),
    ...member('linked', ['dates']),
    ...member('tools', ['pyyaml', 'requests[socks]'], ['syrupy', 'types-six']),
  });
  const slice = slicing(sh(repo, 'uv lock'), 'uv.lock');
  const has = (name, uses) => namesIn(slice('plain', uses)).includes(name);
  const movedBy = (name) =>
    ['plain', 'dates', 'linked', 'tools'].filter(
      (one) => slice(one).digest !== slice(one, {}, withOtherChecksum(repo.read('uv.lock'), name)).digest,
    );
  t.strictSame(movedBy('six'), ['dates', 'linked']);
  t.strictSame(movedBy('idna'), ['tools'], "the root's own dependencies are not its members'");
  t.strictSame(movedBy('pysocks'), ['tools'], 'an extra counts');
  for (const name of ['tomli', 'syrupy', 'types-six']) t.equal(movedBy(name).length, 4, `${name} counts for all`);
  t.ok(has('pyyaml', { imports: ['yaml', 'os'] }));
  t.ok(has('six', { imports: ['dateutil'] }));
  t.equal(slice('plain', { imports: ['unheard_of'] }), undefined, 'a module of no known package counts whole');
});
