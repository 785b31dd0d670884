// A save that lands while a real formatter is at work.
import { join } from 'node:path';
import t from 'tap';
import { arrived, letOn } from '../support/puppets.js';
import { adopt } from '../support/stack-contract.js';
import { needs } from '../support/toolchain.js';
import { library } from './go/module.js';
import { manifest as swiftManifest } from './ios/apps.js';
import { adoptInstalled, INSTALLS, manifest } from './javascript/support.js';
import { code, lockWith, pyproject } from './python/project.js';
import { gemfile, RUBY, under } from './ruby/apps.js';
import { crate, lock } from './rust/crate.js';

/** Holds the first run that writes, between Prettier's reading of a file and its writing. */
const PLUGIN = `import { existsSync, writeFileSync } from "node:fs";
import { parsers as own } from "prettier/plugins/babel";
const { OUTSIDE } = process.env;
async function parse(...args) {
  if (process.argv.includes("--write")) {
    writeFileSync(OUTSIDE + "/format.here", process.pid + "\\n");
    while (!existsSync(OUTSIDE + "/format.go")) await new Promise((go) => setTimeout(go, 20));
  }
  return own.babel.parse(...args);
}
export const parsers = { babel: { ...own.babel, parse } };
`;

t.test('Prettier, held open by a plugin', INSTALLS, async (t) => {
  const files = {
    'package.json': manifest('web', {
      scripts: { format: 'prettier --write src' },
      devDependencies: { prettier: '3' },
    }),
    '.prettierrc': { plugins: ['./hold.js'] },
    'hold.js': PLUGIN,
  };
  const repo = adoptInstalled(t, under('web', files), 'cd web && npm install', ['--yes', '--no-new-tools']);
  repo.env.OUTSIDE = repo.outside;
  const running = repo.write({ 'web/src/a.js': 'export   {}\n' }).start('bin/changed');
  await arrived(repo, 'format');
  repo.write({ 'web/src/a.js': 'export   {} // Saved.\n' });
  letOn(repo, 'format');
  t.match(await running.done, { status: 0 });
  t.equal(repo.read('web/src/a.js'), 'export {}; // Saved.\n');

  for (const format of [
    'prettier --write $(git ls-files -co "src/*.js")',
    'npx prettier --write src --log-level warn; echo made >made.txt',
    'cd src && ls *.js | xargs prettier --write',
    'npm run inner; true',
  ]) {
    const scripts = { format, inner: 'prettier --write src', postformat: 'echo after >after.txt' };
    repo.write({ 'web/package.json': { ...JSON.parse(repo.read('web/package.json')), scripts } });
    repo.remove('../format.here').remove('../format.go');
    const formatting = repo.write({ 'web/src/a.js': 'export   {}\n' }).start('web/bin/format');
    await arrived(repo, 'format');
    repo.write({ 'web/src/a.js': 'export   {} // Saved.\n' });
    letOn(repo, 'format');
    t.match(await formatting.done, { status: 0 });
    t.equal(repo.read('web/src/a.js'), 'export {}; // Saved.\n', format);
  }
  t.ok(repo.has('web/made.txt') && repo.has('web/after.txt'), 'the rest of a script, and its hooks, act on the app');
  const scripts = { format: 'true; prettier --write src' };
  repo.write({ 'web/package.json': { ...JSON.parse(repo.read('web/package.json')), scripts } });
  t.match(repo.write({ 'web/src/a.js': 'export {\n' }).run('web/bin/format'), { status: 2, output: /SyntaxError/ });
  repo.write({ 'web/src/a.js': 'export {};\n' });

  const marked = '<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> other\n';
  repo.commit().git('checkout', '-q', '-b', 'other');
  repo.write({ 'web/src/a.md': 'Theirs\n' }).commit().git('checkout', '-q', 'main');
  repo.write({ 'web/src/a.md': 'Ours\n' }).commit().run('git', ['merge', 'other']);
  t.match(repo.run('web/bin/format'), { status: 1, output: /conflict markers.*\nsrc\/a\.md/ }, 'with no runtime');
  repo.git('reset');
  for (const command of ['web/bin/format', 'bin/changed']) {
    t.match(repo.run(command), { status: 1, output: /conflict markers.*\n.*src\/a\.md/ }, `${command} after a reset`);
  }
  t.equal(repo.read('web/src/a.md'), marked);
  t.equal(repo.write({ 'web/src/a.md': '*  Both\n' }).run('web/bin/format').status, 0);
  t.equal(repo.read('web/src/a.md'), '- Both\n');
});

/**
 * Native tools take no plugin. So a wrapper saves $FILE once the real tool has first written it, in the current folder,
 * and then writes the tool's text there again, as a slower tool would have.
 */
const wrapper = (real) => `#!/bin/sh
echo started >>"$OUTSIDE/starts"
cp "$FILE" "$OUTSIDE/read"
'${real}' "$@"
status=$?
if [ -e "$OUTSIDE/save" ] && ! cmp -s "$FILE" "$OUTSIDE/read"; then
  cp "$FILE" "$OUTSIDE/written"
  cat "$OUTSIDE/save" >"$APP/$FILE" && rm "$OUTSIDE/save"
  cat "$OUTSIDE/written" >"$FILE"
fi
exit $status
`;

/** `program` is a path in the repo, or a name on PATH. `messy` and `tidy` give the file's text around a word. */
function assertSaveSurvives(t, repo, { program, file, messy, tidy, starts = 1 }) {
  const isLocal = program.includes('/');
  const real = isLocal ? `${repo.path(program)}-real` : repo.run('sh', ['-c', `command -v ${program}`]).stdout.trim();
  if (isLocal) repo.run('mv', [program, real]);
  repo.write({ [isLocal ? program : join(repo.outside, 'path', program)]: wrapper(real) });
  const env = { PATH: `${repo.outside}/path:${repo.env.PATH}`, OUTSIDE: repo.outside, APP: repo.path('a'), FILE: file };
  for (const args of [[`a/${file}`], []]) {
    repo.write({ [`a/${file}`]: messy('first'), '../save': messy('saved') });
    t.match(repo.run('a/bin/format', args, { env }), { status: 0 });
    t.equal(repo.read(`a/${file}`), tidy('saved'), `${program}, on ${args[0] ?? 'the app'}`);
  }
  repo.remove('../starts').run('a/bin/format', [], { env });
  t.equal(repo.read('../starts'), 'started\n'.repeat(starts), 'what is formatted takes no second start');
}

// Each tool is given a setting, to show that it still finds its configuration.
const SCRIPT = { file: 'src/a.js', messy: (word) => `export const a   = "${word}"\n` };
const quoted = (word) => `export const a = '${word}';\n`;
const PACKAGE_TOOLS = {
  oxfmt: { script: 'oxfmt', config: { '.oxfmtrc.json': { singleQuote: true } } },
  biome: {
    name: '@biomejs/biome',
    script: 'biome format --write .',
    config: {
      'biome.json': {
        vcs: { enabled: true, clientKind: 'git', useIgnoreFile: true },
        javascript: { formatter: { quoteStyle: 'single' } },
      },
    },
  },
  eslint: {
    script: 'eslint --fix .',
    config: {
      'eslint.config.js': `export default [{ ignores: ['out/'] }, { rules: { quotes: [1, 'single'], semi: 2, 'no-multi-spaces': 2 } }];\n`,
    },
  },
};

for (const [tool, { name = tool, script, config }] of Object.entries(PACKAGE_TOOLS)) {
  t.test(tool, INSTALLS, async (t) => {
    const fields = { scripts: { format: script }, devDependencies: { [name]: tool === 'eslint' ? '9' : '*' } };
    const files = under('a', { 'package.json': manifest('a', fields), '.gitignore': 'out/\n', ...config });
    const repo = adoptInstalled(t, files, 'cd a && npm install', ['--yes', '--no-new-tools']);
    repo.write({ 'a/out/built.js': SCRIPT.messy('built') });
    // The step would find Biome's native program before the wrapper.
    if (tool === 'biome') repo.env.BIOME_BINARY = `@biomejs/cli-${process.platform}-${process.arch}/biome`;
    assertSaveSurvives(t, repo, { ...SCRIPT, program: `a/node_modules/.bin/${tool}`, tidy: quoted });
    t.equal(repo.read('a/out/built.js'), SCRIPT.messy('built'), 'what it ignores is left alone');
  });
}

const PYTHON_TOOLS = {
  ruff: {
    rest: '[tool.ruff.format]\nquote-style = "single"\n',
    messy: (word) => `a  = "${word}"\n`,
    tidy: (word) => `a = '${word}'\n`,
  },
  black: {
    rest: '[tool.black]\nskip-string-normalization = true\n',
    messy: (word) => `a  = '${word}'\n`,
    tidy: (word) => `a = '${word}'\n`,
  },
  isort: {
    rest: '[tool.isort]\nforce_single_line = true\n',
    messy: (word) => `from shop import ${word}, b\nimport zoo\n`,
    tidy: (word) => `import zoo\n\nfrom shop import b\nfrom shop import ${word}\n`,
  },
};

for (const [tool, { rest, ...texts }] of Object.entries(PYTHON_TOOLS)) {
  t.test(tool, needs('uv'), async (t) => {
    const files = { 'a/pyproject.toml': pyproject('shop', { dev: [tool], rest }), ...code('a', 'shop') };
    const repo = adopt(t, files, { args: ['--yes', '--no-new-tools'], prepare: lockWith('uv', 'a') });
    t.match(repo.run('a/bin/dependencies'), { status: 0 });
    assertSaveSurvives(t, repo, { program: `a/.venv/bin/${tool}`, file: 'shop/a.py', ...texts });
  });
}

t.test('gofmt', needs('gofmt'), async (t) => {
  const tidy = (word) => `package sum\n\nvar ${word} = 1\n`;
  const messy = (word) => tidy(word).replace(' = ', '=');
  assertSaveSurvives(t, adopt(t, library('a', 'a')), { program: 'gofmt', file: 'sum/a.go', messy, tidy });
});

t.test('rustfmt', needs('cargo'), async (t) => {
  const repo = adopt(t, { ...crate('a', 'a'), 'a/rustfmt.toml': 'tab_spaces = 2\n' }, { prepare: lock('a') });
  const tidy = (word) => `fn ${word}() {\n  run();\n}\n`;
  assertSaveSurvives(t, repo, {
    program: 'cargo',
    file: 'src/lib.rs',
    messy: (word) => `fn ${word}(){run();}\n`,
    tidy,
  });
});

t.test('RuboCop', RUBY, async (t) => {
  const config = 'AllCops:\n  DisabledByDefault: true\nStyle/StringLiterals:\n  EnforcedStyle: double_quotes\n';
  const repo = adopt(t, under('a', { Gemfile: gemfile('rake'), '.rubocop.yml': config, 'lib/a.rb': '' }), {
    args: ['--yes', '--no-install', '--no-new-tools'],
  });
  const texts = { messy: (word) => `puts '${word}'\n`, tidy: (word) => `puts "${word}"\n` };
  assertSaveSurvives(t, repo, { program: 'rubocop', file: 'lib/a.rb', ...texts });
});

t.test('swift format', needs('swift'), async (t) => {
  const config = { version: 1, indentation: { spaces: 3 } };
  const repo = adopt(t, under('a', { 'Package.swift': swiftManifest('Kit'), '.swift-format': config }));
  const texts = { messy: (word) => `func ${word}() {\nrun()\n}\n`, tidy: (word) => `func ${word}() {\n   run()\n}\n` };
  assertSaveSurvives(t, repo, { program: 'swift', file: 'Sources/Kit/A.swift', ...texts });
});
