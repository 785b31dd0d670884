// What the generator finds and writes. No toolchain runs here.
import t from 'tap';
import { app, report } from '../../generator/projects.js';
import { makeRepo } from '../../support/repo.js';
import { loadSource } from '../../support/source.js';
import { adopt } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { commandsOf, workflow } from './support.js';

const CHECKS = 'test:\n\t./run-tests\n';
const LARAVEL = { 'require-dev': { 'laravel/pint': '*', 'nunomaduro/collision': '*' } };
const PROJECTS = {
  'both/pom.xml': '<project><modules><module>core</module><!-- <module>old</module> --></modules></project>',
  'both/build.gradle': '',
  'both/core/pom.xml': '',
  'both/old/pom.xml': '',
  'droid/settings.gradle.kts': 'include(":app")\nincludeBuild("../both")\n',
  'droid/gradlew': '',
  'droid/app/build.gradle.kts': '',
  'net/All.sln': '\uFEFFProject("{1}") = "A", "src\\A\\A.csproj", "{2}"\r\n',
  'net/src/A/A.csproj':
    '<ProjectReference Include="..\\..\\..\\netlib\\Lib.csproj" /><PackageReference Include="xunit" />',
  'netlib/Lib.csproj': '',
  ...app('site'),
  'site/composer.json': LARAVEL,
  'site/artisan': '',
  'site/phpunit.xml': '',
  'site/app/User.php': '',
  'site/tools/stan/composer.json': {},
  'site/android/build.gradle': '',
  'site/Makefile': CHECKS,
  'site/native/Makefile': CHECKS,
  ...app('css'),
  'css/composer.json': {},
  'css/deno.json': {},
  'chat/mix.exs': '[apps_path: "apps"]',
  'chat/apps/web/mix.exs': '[{:text, path: "../../../text"}, 1..2]',
  'chat/apps/web/test/web_test.exs': '',
  'text/mix.exs': '',
  'infra/prod/main.tf': 'module "a" { source = "./local" }\nmodule "b" { source = "../net" }\n',
  'infra/prod/local/main.tf': '',
  'infra/net/net.tf': '',
  'wheel/pyproject.toml': '[build-system]\nrequires = ["scikit-build-core"]\n',
  'wheel/CMakeLists.txt': 'project(wheel)\n',
  'firmware/Makefile': CHECKS,
  'ship/Makefile': 'test: up\n\t./run-tests\nup:\n\tkubectl apply -f .\n',
  'docs/Makefile': CHECKS,
  Makefile: 'test:\n\t$(MAKE) -C firmware test\n',
  'game/build.zig': '',
};
const repo = adopt(t, PROJECTS, { args: ['--yes', '--no-install'] });

t.test('each build is one app at its top, and the rest is named', async (t) => {
  const { apps, passedOver } = report(makeRepo(t, PROJECTS), ['--dry-run']);
  t.strictSame(Object.fromEntries(apps.map(({ dir, stacks }) => [dir, `${stacks}`])), {
    both: 'maven',
    'both/old': 'maven',
    chat: 'elixir',
    css: 'javascript',
    droid: 'gradle',
    firmware: 'make',
    'infra/net': 'terraform',
    'infra/prod': 'terraform',
    net: 'dotnet',
    netlib: 'dotnet',
    site: 'javascript,php',
    text: 'elixir',
    wheel: 'python',
  });
  t.strictSame(Object.fromEntries(passedOver.map(({ dir, why }) => [dir, why])), {
    '.': 'a wrapper over the apps below it',
    docs: 'a helper for the docs',
    game: 'a project in Zig, which has no stack',
    ship: 'a project whose tasks do more than check, such as install, deploy or reset files',
    'site/android': 'a part of the package around it',
    'site/native': 'a part of the app around it',
  });
  t.ok(repo.has('netlib/_snuff/test'), 'bin/ is left to MSBuild');
});

t.test('a main language with no project file is named too', async (t) => {
  const files = { ...app('tools'), 'a.lua': '', 'b.lua': '', 'c.lua': '' };
  t.match(report(makeRepo(t, files), ['--dry-run']).passedOver, [{ dir: '.', why: /Lua/ }]);
});

t.test('a path in a manifest is a dependency', async (t) => {
  const { stacksNamed, openRepoFiles, isNamed } = loadSource(
    'runtime/stacks/index.ts',
    'runtime/config/repo-files.ts',
    'runtime/model/paths.ts',
  );
  const files = openRepoFiles(repo.root, (name) => Object.keys(PROJECTS).filter((path) => isNamed(path, name)));
  const dependsOn = (stack, dir) => stacksNamed([stack])[0].describe(dir, files).dependsOn;
  t.strictSame(dependsOn('gradle', 'droid'), ['both']);
  t.strictSame(dependsOn('dotnet', 'net'), ['netlib']);
  t.strictSame(dependsOn('elixir', 'chat'), ['text']);
  t.strictSame(dependsOn('terraform', 'infra/prod'), ['infra/net']);
});

t.test('the runtime finds no project that the generator left out, and refuses a new one', async (t) => {
  const skips = ['--skip', report(repo, ['--dry-run']).dirs.join()];
  t.notMatch(repo.run('bin/ci', skips).output, /project/);
  t.match(repo.write({ 'new/New.csproj': '' }).run('bin/ci', skips).stderr, 'new: a new project that nothing checks');
  repo.remove('new');
});

t.test('the usual commands', async (t) => {
  t.strictSame(commandsOf(repo, 'droid', 'test'), ['with_flags sh ./gradlew check --no-build-cache']);
  t.strictSame(commandsOf(repo, 'net', 'test'), ['with_flags dotnet test']);
  t.strictSame(commandsOf(repo, 'chat', 'test'), ['with_flags mix test']);
  t.strictSame(commandsOf(repo, 'text', 'test'), ["echo 'snuff: no tests'"]);
  t.equal(commandsOf(repo, 'site', 'test').at(-1), 'with_flags php artisan test');
  t.match(commandsOf(repo, 'infra/net', 'dependencies').at(-1), 'terraform init -backend=false');
  await t.test('pass shellcheck', needs('shellcheck'), async (t) => {
    const scripts = repo.git('ls-files', '*/format', '*/lint', '*/build', '*/test', '*/dependencies').split('\n');
    t.match(repo.run('shellcheck', scripts), { status: 0, output: /^$/ });
  });
});

t.test("the repo's own commands, less what installs, publishes or applies", async (t) => {
  const own = adopt(t, {
    ...PROJECTS,
    ...workflow(
      'cd both && mvn -P fast,small test && mvn checkstyle:check && mvn deploy && mvn verify org.example:ship:it',
      'cd droid && ./gradlew clean build --scan -x lint && ./gradlew publish',
      'dotnet test net/All.sln -c Release --no-build',
      'cd chat && mix format --check-formatted && MIX_ENV=ci mix test --warnings-as-errors',
      'tofu -chdir=infra/prod validate && tofu -chdir=infra/prod apply',
      'cd site && composer run analyse',
    ),
    'site/composer.json': { ...LARAVEL, scripts: { analyse: 'phpstan analyse --level 5' } },
  });
  const steps = (dir) => ['format', 'lint', 'build', 'test'].flatMap((step) => commandsOf(own, dir, step));
  const ran = (dir) => steps(dir).filter((line) => !/^(echo|leave_out|export) /.test(line));
  t.strictSame(ran('both'), [
    'mvn -B checkstyle:check',
    'mvn -B -P fast,small -DskipTests test',
    'with_flags mvn -B -P fast,small test',
  ]);
  t.strictSame(ran('droid'), ['with_flags sh ./gradlew build -x lint --no-build-cache']);
  t.strictSame(ran('net'), ['with_flags dotnet test All.sln -c Release']);
  t.strictSame(ran('chat'), ['mix format', "with_flags env 'MIX_ENV=ci' mix test --warnings-as-errors"]);
  t.strictSame(ran('infra/prod'), ["tofu '-chdir=.' validate"]);
  t.ok(ran('site').includes('vendor/bin/phpstan analyse --level 5'));
  t.notMatch(ran('site').join(), 'pint');
});

t.test('with both builds, the one that CI calls is the app, and its first job is the test', async (t) => {
  const job = (version) => ({
    steps: [{ run: `mvn clean verify javadoc:jar -D release=${version}` }, { run: 'mvn site' }],
  });
  const repo = adopt(t, {
    'pom.xml': '<project></project>',
    'build.gradle': '',
    gradlew: '',
    '.github/workflows/ci.yml': JSON.stringify({ on: 'push', jobs: { old: job(11), new: job(21) } }),
  });
  t.match(repo.read('snuff.yaml'), /stack: maven/);
  t.strictSame(repo.read('bin/_root/test').match(/mvn -.*/g), ["mvn -B -D 'release=11' verify javadoc:jar"]);
  t.notMatch(repo.read('snuff.yaml'), /^gates:/m);
  t.match(repo.plan, /release=21 +→ mvn runs already/);
});

t.test("a C library's wrappers for other toolchains are no apps, and tests run where CI only builds", async (t) => {
  const { apps } = report(
    makeRepo(t, {
      'CMakeLists.txt': 'project(a C)',
      'Package.swift': '',
      'scripts/a.xcodeproj/project.pbxproj': '',
      'docs/configs/black/pyproject.toml': '[build-system]\nrequires = []\n',
      'support/build.gradle': 'android { externalNativeBuild {} }',
      'net/a.csproj': '<PackageReference Include="Microsoft.NET.Test.Sdk"/>',
      ...workflow('cd net && dotnet build -c Release'),
    }),
    ['--dry-run'],
  );
  t.strictSame(
    apps.map(({ dir, stacks }) => `${dir} ${stacks}`),
    ['. cmake', 'net dotnet'],
  );
  t.strictSame(
    apps[1].tools.map(({ tool }) => tool),
    ['dotnet build -c Release', 'dotnet test'],
  );
});

t.test('stubs, helpers and included builds are no apps, and a Makefile that CI calls outranks CMake', async (t) => {
  const { apps } = report(
    makeRepo(t, {
      'CMakeLists.txt': 'project(a C)',
      Makefile: 'test:\n\tcc -o t t.c && ./t\n',
      'package.json': { name: 'for-a-registry' },
      'tools/misc/CMakeLists.txt': 'project(b C)',
      'docs/guide/suite/package.json': { scripts: { test: 'mocha' } },
      'jvm/settings.gradle': 'includeBuild("logic")',
      'jvm/logic/settings.gradle': '',
      ...app('web'),
      'web/query/package.json': { name: 'web-query', version: '1.0.0', main: '../dist/query.js' },
      'web/lib/cjs/package.json': { name: 'web', type: 'commonjs' },
      ...workflow('make test'),
    }),
    ['--dry-run'],
  );
  t.strictSame(
    apps.map(({ dir, stacks }) => `${dir} ${stacks}`),
    ['. make', 'jvm gradle', 'web javascript'],
  );
});
