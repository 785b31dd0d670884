import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Ailment, diagnoseChecks } from '../gates/diagnose.js';
import { isAbsent } from '../git/working-tree.js';
import { GIT_HOOKS, planGitHooks, readHook } from '../hooks/git/install.js';
import { PHASES } from '../model/check.js';
import { RUNTIME_DIR } from '../model/layout.js';
import { authorship } from '../model/marker.js';
import { UserError } from '../model/user-error.js';
import { capture } from '../process/capture.js';
import { findProgram } from '../process/find-program.js';
import { printable, STDOUT, writeLines } from '../report/terminal.js';
import { namesIn } from '../sentinel/record.js';
import type { Workspace } from '../sentinel/workspace.js';
import { statOf } from '../state/stamp.js';
import { parseFlags } from './flags.js';
import type { Invocation } from './invocation.js';
import { locate, openGates } from './locate.js';
import { repoName } from './show-run.js';
import { printHelp } from './snuff-help.js';

const GENERATOR = 'create-snuff-bins';
const REGENERATE = `Run ${GENERATOR}`;

async function hookAilments({ repo }: Workspace, snuff: string): Promise<Ailment[]> {
  return (repo.gitDir ? await planGitHooks(repo, GIT_HOOKS) : []).flatMap(({ name, path, state }): Ailment[] => {
    const rewire = `Run ${snuff} init --${name.replace('merge-', '')}`;
    const isWired = state === 'identical' || state === 'update';
    if (isWired && !findProgram(path, '/')) return [[name, 'hook', 'is not executable', `Run chmod +x ${path}`]];
    if (state === 'update') return [[name, 'hook', 'is out of date', rewire]];
    const isBypassed =
      state !== 'identical' && authorship(readHook(`${repo.commonDir}/hooks/${name}`) ?? '') === 'ours';
    return isBypassed ? [[name, 'hook', 'never runs, because core.hooksPath points elsewhere', rewire]] : [];
  });
}

function scriptAilments({ repo, project, tree }: Workspace): Ailment[] {
  if (project.apps.length === 0) return [];
  const present = project.apps.filter((app) => !isAbsent(tree, app.dir));
  const scripts = ['bin/_dispatch', ...present.flatMap((app) => PHASES.map((phase) => `${app.scripts}/${phase}`))];
  const runtime = namesIn(`${repo.root}/${RUNTIME_DIR}`).map((name) => `${RUNTIME_DIR}/${name}`);
  return [...scripts, ...runtime].flatMap((path): Ailment[] => {
    const mode = tree.disk.get(path)?.mode;
    if (!statOf(`${repo.root}/${path}`)) return [[path, 'script', 'is missing', REGENERATE]];
    if (!mode) return [[path, 'script', 'is hidden from git, so a clone will lack it', REGENERATE]];
    const isRunnable = runtime.includes(path) || (mode !== '100644' && findProgram(path, repo.root));
    return isRunnable ? [] : [[path, 'script', 'is not executable', 'Run chmod +x on it, and git add --chmod=+x']];
  });
}

/** Only the generator knows what it would write today, so this needs it installed. */
async function staleScripts({ repo, project }: Workspace, { root }: Invocation): Promise<Ailment[]> {
  const generator = root
    ? findProgram(GENERATOR, root, `node_modules/.bin:${process.env.PATH}`)
    : `${dirname(realpathSync(`${process.argv[1]}`))}/${GENERATOR}.cjs`;
  if (!generator || project.apps.length === 0) return [];
  const { stdout } = await capture([generator, '--check', '--json'], { cwd: repo.root });
  const { files = [] } = JSON.parse(stdout.toString() || '{}') as { files?: { path: string; status: string }[] };
  const [first, ...rest] = files.filter(({ status }) => ['create', 'update', 'remove'].includes(status));
  const problem = `is out of date${rest.length > 0 ? `, with ${rest.length} more` : ''}`;
  return first ? [[first.path, 'stale', problem, REGENERATE]] : [];
}

/** `snuff doctor`. */
export async function doctorCommand(args: string[], invocation: Invocation): Promise<number> {
  const { snuff } = invocation;
  const table = { help: { type: 'boolean', short: 'h' }, json: { type: 'boolean' } } as const;
  const { flags, positionals } = parseFlags(`${snuff} doctor`, args, table);
  if (flags.help) return printHelp('doctor', snuff);
  if (positionals.length > 0) throw new UserError(`doctor takes no "${positionals[0]}". See ${snuff} doctor --help`);
  const workspace = await openGates(locate(invocation.root ?? '.'), invocation);
  const ailments = [
    ...diagnoseChecks(workspace),
    ...(await hookAilments(workspace, snuff)),
    ...scriptAilments(workspace),
    ...(await staleScripts(workspace, invocation)),
  ];
  const findings = ailments.map(([subject, kind, problem, hint]) => ({
    id: `doctor:${repoName(workspace.repo)}/${subject}/${kind}`,
    scope: 'doctor',
    severity: 'warn',
    title: `${subject}: ${problem}`,
    hint,
  }));
  const ok = findings.length === 0;
  const lines = findings.map(({ title, hint }) => printable(`⚠ ${title}. ${hint}`));
  writeLines(STDOUT, flags.json ? [JSON.stringify({ ok, findings })] : lines);
  return ok ? 0 : 1;
}
