import { dirname } from 'node:path';
import { readText } from '../config/repo-files.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { isAbsent } from '../git/working-tree.js';
import { PHASES } from '../model/check.js';
import { LIB_DIR, RUNTIME_DIR } from '../model/layout.js';
import { capture } from '../process/capture.js';
import { findProgram } from '../process/find-program.js';
import { someOf } from '../report/some-of.js';
import { namesIn, realPathOf, statOf } from '../state/disk.js';
import type { Problem } from './checks.js';
import { newCiCommands } from './ci-commands.js';

const GENERATOR = 'create-snuff-bins';
const REGENERATE = `Run npx ${GENERATOR}`;

/** What the generator prints under `--check --json`. */
interface CheckReport {
  files?: { path: string; status: string }[];
  newChecks?: string[];
}

/** The library's files: those that are there, and those that these scripts read. */
function libraryOf(root: string, scripts: string[]): string[] {
  const text = scripts.map((path) => readText(`${root}/${path}`) ?? '').join('\n');
  const named = text.match(/(?<=^[^#\n]*bin\/_lib\/)[\w.-]+/gm) ?? [];
  const used = (text.match(/(?<=^use (?:\w+ )*)\w+/gm) ?? []).map((stack) => `${stack}.sh`);
  const present = namesIn(`${root}/${LIB_DIR}`).filter((name) => !name.startsWith('.'));
  return [...new Set([...named, ...used, ...present])].map((name) => `${LIB_DIR}/${name}`);
}

export function scriptProblems({ repo, project, tree }: Workspace): Problem[] {
  if (project.apps.length === 0) return [];
  const present = project.apps.filter((app) => !isAbsent(tree, app.dir));
  const scripts = ['bin/_dispatch', ...present.flatMap((app) => PHASES.map((phase) => `${app.scripts}/${phase}`))];
  const runtime = namesIn(`${repo.root}/${RUNTIME_DIR}`).map((name) => `${RUNTIME_DIR}/${name}`);
  const onlyRead = [...runtime, ...libraryOf(repo.root, scripts)];
  return [...scripts, ...onlyRead].flatMap((path): Problem[] => {
    const mode = tree.disk.get(path)?.mode;
    if (!statOf(`${repo.root}/${path}`)) return [[path, 'script', 'is missing', REGENERATE]];
    if (!mode) return [[path, 'script', 'is hidden from git, so a clone will lack it', REGENERATE]];
    const isRunnable = onlyRead.includes(path) || (mode !== '100644' && findProgram(path, repo.root));
    return isRunnable ? [] : [[path, 'script', 'is not executable', 'Run chmod +x on it, and git add --chmod=+x']];
  });
}

/** Only the generator knows what it would write today, so this needs it installed. */
export async function staleScripts(workspace: Workspace, root: string | undefined): Promise<Problem[]> {
  const { repo, project } = workspace;
  const generator = root
    ? findProgram(GENERATOR, root, `node_modules/.bin:${process.env.PATH}`)
    : `${dirname(realPathOf(`${process.argv[1]}`))}/${GENERATOR}.cjs`;
  if (project.apps.length === 0) return [];
  if (!generator) return newCiCommands(repo.root);
  const { stdout } = await capture([generator, '--check', '--json'], { cwd: repo.root });
  const { files = [], newChecks = [] }: CheckReport = JSON.parse(stdout.toString() || '{}');
  if (newChecks.length > 0) {
    return [['snuff.yaml', 'new-check', `lacks checks that the repo has gained: ${someOf(newChecks, 3)}`, REGENERATE]];
  }
  const [first, ...rest] = files.filter(({ status }) => ['create', 'update', 'remove'].includes(status));
  const problem = `is out of date${rest.length > 0 ? `, with ${rest.length} more` : ''}`;
  return first ? [[first.path, 'stale', problem, REGENERATE]] : [];
}
