import t from 'tap';
import { adoptWorkspace, after, INSTALLS } from './support.js';

/** The exit code, then each step and gate that ran. */
function ranAfter(repo, edits) {
  const { status, stdout } = after(repo, edits, 'ci', ['--all', '--json']);
  const ran = JSON.parse(stdout).gates.flatMap(({ name, status, steps }) => {
    if (name.startsWith('root-')) return status === 'skip' ? [] : name;
    const real = steps?.filter((step) => step.status !== 'skip' && /lint|build/.test(step.name)) ?? [];
    return real.map((step) => `${name}:${step.name}`);
  });
  return [status, ...ran.sort()].join(' ');
}

const member = (name) => ({
  [`${name}/package.json`]: {
    name,
    version: '1.0.0',
    type: 'module',
    main: 'src/index.js',
    scripts: { build: 'esbuild src/index.js --bundle --loader:.md=text --outdir=dist' },
  },
  [`${name}/src/index.js`]: 'export default 1;\n',
  [`${name}/README.md`]: '# Title\n',
  [`${name}/page.css`]: 'a {}\n',
});

t.test('a step or a root gate does not run for a file that its tools pass over', INSTALLS, async (t) => {
  const packages = { esbuild: '0.25', oxlint: '1.32' };
  const files = () => ({
    'package.json': {
      private: true,
      workspaces: ['app', 'lib'],
      scripts: { lint: 'oxlint --deny-warnings' },
      devDependencies: packages,
    },
    '.oxlintrc.json': { plugins: ['import'], rules: { 'import/default': 'error' } },
    'README.md': '# Root\n',
    'tools/release.js': "import size from 'lib';\nconsole.log(size, 'app/src');\n",
    ...member('app'),
    ...member('lib'),
  });
  const repo = adoptWorkspace(t, packages, files, { args: ['--coverage', 'off'] });
  t.equal(ranAfter(repo, {}), '0 app:build app:lint lib:build lib:lint root-lint');
  t.equal(ranAfter(repo, { 'README.md': '', 'app/README.md': '', '.changeset/a.md': '' }), '0', 'prose');
  t.equal(ranAfter(repo, { 'app/page.css': 'b {}\n' }), '0 app:build', 'a stylesheet is nothing to oxlint');
  const released = { 'app/package.json': repo.read('app/package.json').replace('1.0.0', '1.1.0') };
  t.equal(ranAfter(repo, released), '0 app:build root-lint', 'a bundler may embed the version');
  t.equal(
    ranAfter(repo, { 'app/src/index.js': "export { default } from '../README.md';\n" }),
    '0 app:build app:lint',
    'the root imports nothing from this member',
  );
  t.equal(ranAfter(repo, { 'app/README.md': '# Shown\n' }), '0 app:build', 'prose that is imported');
  t.match(repo.read('app/dist/index.js'), '# Shown');
  t.equal(
    ranAfter(repo, { 'lib/src/index.js': 'export const size = 1;\n' }),
    '1 lib:build lib:lint root-lint',
    'a member that the root imports',
  );
});
