import { join } from 'node:path';
import { makeRepo } from '../../support/repo.js';
import { loadSource } from '../../support/source.js';
import { adopt, scriptOf } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';

/** Tests that install from the registry run only where the package managers are, so `npm test` works offline. */
export const INSTALLS = needs('bun', 'pnpm', 'yarn', 'yarn-berry');

export const manifest = (name, fields = {}) => ({ name, version: '1.0.0', private: true, type: 'module', ...fields });

export const SIGN = 'export function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\n';

/** A test of `sign` that covers all of it. */
export function signTest(runner, from = './sign.js') {
  const imports = runner ? `import { test } from "${runner}";\n` : '';
  const body = '  if (sign(-2) !== -1 || sign(2) !== 1) {\n    throw new Error("wrong sign");\n  }\n';
  return `${imports}import { sign } from "${from}";\n\ntest("sign", () => {\n${body}});\n`;
}

export const BROKEN_SIGN = SIGN.replace('return 1', 'return 2');
export const UNCOVERED_SIGN = SIGN.replace('  return 1', '  if (n > 9) {\n    return 9;\n  }\n  return 1');

/** Adopts a repo after `install`, a command line, has given it a lockfile. */
export function adoptInstalled(t, files, install, args = ['--yes']) {
  const prepare = (repo) => {
    Object.assign(repo.env, { YARN_ENABLE_TELEMETRY: '0', YARN_NPM_REGISTRY_SERVER: registry(repo) });
    repo.env.YARN_REGISTRY = install.startsWith('yarn install') ? repo.env.YARN_NPM_REGISTRY_SERVER : undefined;
    repo.env.PATH = `${join(repo.outside, 'path')}:${repo.env.PATH}`;
    const { status, output } = repo.run('sh', ['-c', install]);
    if (status !== 0) throw new Error(`${install}\n${output}`);
  };
  return adopt(t, { '.gitignore': 'node_modules/\n', ...files }, { args, prepare });
}

/** Yarn has a default registry of its own, and does not read npm's setting. */
function registry(repo) {
  return repo.run('npm', ['config', 'get', 'registry']).stdout.trim();
}

const { openRequest, actionsFor, commandLine, stepCommands } = loadSource(
  'package-script/open-request.ts',
  'package-script/actions.ts',
  'package-script/shell-text.ts',
  'runtime/config/step-commands.ts',
);

/** What a step would print and run, one line for each, as the library works it out from the step's script. */
function commandsOf(repo, dir, name, { paths = [], flags = [], coverage, changed } = {}) {
  const script = repo.read(scriptOf(repo, dir, name));
  const lines = stepCommands(script).flatMap(([, ...args]) => {
    const request = openRequest({
      root: repo.root,
      folder: repo.path(dir),
      args: args.flatMap((arg) => (arg === '$@' ? paths : arg)),
      flags,
      coverage,
      changed,
      leftOut: /^leave_out (.*)/m.exec(script)?.[1].split(' ') ?? [],
      ownFiles: () => repo.git('-C', dir, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n'),
    });
    return actionsFor(request).map((action) => (typeof action === 'string' ? action : commandLine(action, request)));
  });
  return lines.join('\n');
}

/** Generates with nothing installed. `step(dir, name)` is what a step runs, and `app(dir)` its entry in the plan. */
export function planOf(t, files, args = [], { isOld = false } = {}) {
  const repo = makeRepo(t, files);
  if (isOld) repo.commit();
  const { status, stdout, output } = repo.generate(['--yes', '--no-install', '--json', ...args]);
  if (status !== 0) throw new Error(output);
  const plan = JSON.parse(stdout);
  return {
    repo,
    plan,
    added: plan.additions.map(({ cwd, argv }) => `${cwd}: ${argv.join(' ')}`),
    app: (dir) => plan.apps.find((app) => app.dir === dir),
    step: (dir, name, options) => commandsOf(repo, dir, name, options),
  };
}

/** The same, for code that is committed already. */
export function planOfOld(t, files) {
  return planOf(t, files, [], { isOld: true });
}

export function assertRerunChangesNothing(t, repo) {
  const { status, output } = repo.generate(['--check']);
  t.equal(status, 0, 'a second run of the generator changes nothing', { output });
}

/** A workflow of one job, which runs these commands on each push. */
export function workflow(commands) {
  const jobs = { check: { 'runs-on': 'ubuntu-latest', steps: commands.map((run) => ({ run })) } };
  return { '.github/workflows/ci.yml': `${JSON.stringify({ on: 'push', jobs }, null, 2)}\n` };
}
