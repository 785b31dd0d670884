// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are expressions of GitHub Actions
import { readFileSync } from 'node:fs';
import t from 'tap';
import { parse } from 'yaml';
import { makeRepo, PROJECT } from '../support/repo.js';
import { needs } from '../support/toolchain.js';
import { app, report, WRITE } from './projects.js';

const PATH = '.github/workflows/snuff.yml';
const ASK = [...WRITE, '--github-actions'];
const jobOf = (repo) => parse(repo.read(PATH)).jobs.ci;
const setUpOf = (repo) =>
  jobOf(repo)
    .steps.slice(1, -3)
    .map(({ uses, run, with: inputs = {}, ...rest }) =>
      [uses?.split('@')[0] ?? run, ...Object.values({ ...inputs, ...rest })].join(' '),
    );

t.test("it is the manual's workflow, and is planned like any other file", async (t) => {
  const repo = makeRepo(t, { ...app('a'), ...app('b'), ...app('c') }).commit();
  t.equal(repo.generate([...ASK, '--check']).status, 1);
  t.notOk(repo.has(PATH));
  repo.generate(ASK);
  const [, manual] = /```yaml\n(.*?)```/s.exec(readFileSync(`${PROJECT}/docs/team.md`, 'utf8'));
  t.equal(repo.read(PATH).replace(/^# Written by.*\n/m, ''), manual);
  repo.commit().git('branch', '-m', 'topic');
  t.equal(repo.generate(['--check', '--no-install']).status, 0, 'on any branch');

  repo.write({ '.nvmrc': '22\n' }).generate(WRITE);
  t.strictSame(setUpOf(repo), ['actions/setup-node .nvmrc'], 'a later run keeps it current');
  repo.generate(['--yes', '--remove']);
  t.notOk(repo.has(PATH));

  repo.write({ [PATH]: 'name: mine\n' });
  t.match(report(repo, [...ASK, '--force']).notes.join(), /snuff\.yml is the repo's own/);
  repo.generate(['--yes', '--remove']);
  t.equal(repo.read(PATH), 'name: mine\n');
});

t.test('it sets up each toolchain, at the version that the repo pins', async (t) => {
  const repo = makeRepo(t, {
    '.nvmrc': 'v18\r\n',
    '.tool-versions': 'erlang 27.1\nelixir 1.17.3-otp-27\n',
    'bin/ci': '#!/bin/sh\n',
    'snuff.yaml': { apps: { 'a: ${{ b }}': { stack: 'javascript' } } },
    ...app('a: ${{ b }}', { packageManager: 'pnpm@10.1.0' }),
    ...app('bun'),
    'bun/bun.lock': '{}',
    'api/pyproject.toml': '[project]\nname = "api"\nversion = "1"\n',
    'old/pyproject.toml': '[tool.poetry]\nname = "old"\nversion = "1"\n',
    'old/.python-version': '3.10\n',
    'go/go.mod': 'module a\n\ngo 1.21\n\ntoolchain go1.22.1\n',
    'crate/Cargo.toml': '[package]\nname = "a"\nversion = "1.0.0"\n',
    'crate/rust-toolchain.toml': '[toolchain]\nchannel = "1.80"\n',
    'gem/Gemfile': 'ruby "3.3.1"\n',
    'gem/lib/a.rb': '',
    'pom.xml': '<project><properties><java.version>25</java.version></properties></project>',
    'A.csproj': '<Project><PropertyGroup><TargetFrameworks>net8.0;net9.0</TargetFrameworks></PropertyGroup></Project>',
    'composer.json': {},
    'mix.exs': '',
    'deno.json': {},
    'main.tf': '',
    '.terraform-version': '1.10\n',
    '.git/HEAD': 'ref: refs/heads/develop\n',
  });
  t.equal(repo.generate(ASK).status, 0);
  t.strictSame(setUpOf(repo), [
    'actions/setup-node 24',
    "pnpm/action-setup a: ${{ '${{' }} b }}/package.json",
    'oven-sh/setup-bun',
    'actions/setup-python old/.python-version',
    'astral-sh/setup-uv',
    'pipx install poetry',
    'actions/setup-go go/go.mod',
    'rustup component add clippy rustfmt crate',
    'ruby/setup-ruby 3.3.1',
    'actions/setup-java temurin 25',
    'actions/setup-dotnet 8.0.x\n9.0.x',
    'shivammathur/setup-php latest',
    'erlef/setup-beam .tool-versions strict',
    'denoland/setup-deno',
    'hashicorp/setup-terraform false 1.10',
  ]);
  t.match(repo.read(PATH), /branches: \[develop\].*run: bin\/_dispatch ci/s);
  await t.test('actionlint', needs('actionlint'), async (t) =>
    t.match(repo.run('actionlint'), { status: 0, output: /^$/ }),
  );
});

t.test('a Swift app moves the job to macOS', async (t) => {
  const repo = makeRepo(t, { 'Package.swift': '// swift-tools-version:5.9\n', 'Sources/A/a.swift': '' });
  repo.generate(ASK);
  t.match(jobOf(repo), { 'runs-on': 'macos-latest', strategy: { matrix: { shard: [1] } } });
});
