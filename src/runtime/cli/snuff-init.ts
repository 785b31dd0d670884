import { appendFileSync, copyFileSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { prepareStateDir } from '../git/repo.js';
import { planClaude } from '../hooks/agent/init-claude.js';
import { type GitHook, installGitHooks } from '../hooks/git/install.js';
import { MANIFEST_NAMES, RUNTIME_DIR, STATE_DIR } from '../model/layout.js';
import { wholeNumber } from '../model/numbers.js';
import { nameOf } from '../model/paths.js';
import type { Project } from '../model/project.js';
import { UserError } from '../model/user-error.js';
import { STDERR, STDOUT, write, writeLines } from '../report/terminal.js';
import { openWorkspace } from '../sentinel/workspace.js';
import { statOf } from '../state/stamp.js';
import { parseFlags } from './flags.js';
import type { Invocation } from './invocation.js';
import { locate, type Place } from './locate.js';
import { printHelp } from './snuff-help.js';

const INIT_FLAGS = {
  help: { type: 'boolean', short: 'h' },
  suggest: { type: 'boolean' },
  reseed: { type: 'boolean' },
  'pre-commit': { type: 'boolean' },
  'pre-push': { type: 'boolean' },
  force: { type: 'boolean' },
  claude: { type: 'boolean' },
  'hook-timeout': { type: 'string' },
} as const;

const SCHEMAS = [`${RUNTIME_DIR}/schema`, 'node_modules/create-snuff-bins/dist/runtime/schema'];

/** Undefined for a manifest that cannot be read, when that is about to be replaced. */
async function projectAt({ repo, manifest }: Place, replaces?: boolean): Promise<Project | undefined> {
  try {
    return manifest ? (await openWorkspace(repo, { manifest })).project : undefined;
  } catch (error) {
    if (replaces && error instanceof UserError) return undefined;
    throw error;
  }
}

/** The apps and settings of a manifest are not ours to replace. Without apps, a fresh seed is the whole file. */
async function seed(file: string, project: Project | undefined): Promise<{ text: string; names: string[] }> {
  const { openRepoFiles, readText, seedGates, seededManifest } = await import('../config/parsers.js');
  const folder = dirname(file);
  const { apps = [], gates = [] } = project ?? {};
  const kept = apps.length > 0 ? readText(file) : undefined;
  const taken = [...apps.map((app) => app.id), ...gates.flatMap((gate) => (kept && gate.manual ? gate.name : []))];
  const seeds = seedGates(
    openRepoFiles(folder, () => []),
    apps,
    taken,
  );
  const schema = SCHEMAS.find((path) => statOf(join(folder, path)));
  return { text: seededManifest(file, seeds, schema, kept), names: seeds.map(({ name }) => name) };
}

async function writeManifest(place: Place, file: string, reseeds?: boolean): Promise<string> {
  const shown = relative('', file);
  const project = await projectAt(place, reseeds);
  const exists = place.manifest !== undefined;
  const stays = `${shown} stays as it is. --reseed replaces its gates`;
  if (exists && !reseeds && !(project?.apps.length && project.gates.every((gate) => gate.manual))) return stays;
  const { text, names } = await seed(file, project);
  if (exists && !reseeds && names.length === 0)
    return `${shown} stays as it is: its apps run every check that was found`;
  let backup = '';
  if (exists) {
    const copy = `${place.repo.stateDir}/backups/${new Date().toISOString().replaceAll(':', '-')}/${nameOf(file)}`;
    prepareStateDir(place.repo);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(file, copy);
    backup = `. The old one is ${relative('', copy)}`;
  }
  writeFileSync(file, text);
  return `wrote ${shown} with ${names.join(', ') || 'no gates: none were found'}${backup}`;
}

/** The folder ignores itself, but tools such as Prettier read only this file, and would check the saved run. */
function ignoreStateDir(folder: string): void {
  const path = join(folder, '.gitignore');
  const rules = statOf(path) ? readFileSync(path, 'utf8') : '';
  if (!/^\/?\.snuff\/?\r?$/m.test(rules)) appendFileSync(path, `${/[^\n]$/.test(rules) ? '\n' : ''}${STATE_DIR}/\n`);
}

/** `snuff init`. */
export async function initCommand(args: string[], { root, snuff }: Invocation): Promise<number> {
  const { flags, positionals } = parseFlags(`${snuff} init`, args, INIT_FLAGS);
  if (flags.help) return printHelp('init', snuff);
  if (positionals.length > 0) throw new UserError(`init takes no "${positionals[0]}". See ${snuff} init --help`);
  const place = locate(root ?? '.');
  const { repo, manifest } = place;
  const file = manifest ? join(repo.root, manifest) : join(realpathSync.native(root ?? '.'), `${MANIFEST_NAMES[0]}`);
  if (flags.suggest) {
    write(STDOUT, (await seed(file, await projectAt(place, true))).text);
    return 0;
  }

  const hooks: GitHook[] = flags['pre-commit'] ? ['pre-commit', 'pre-merge-commit'] : [];
  if (flags['pre-push']) hooks.push('pre-push');
  if (hooks.length > 0 && !(repo.gitDir && dirname(file) === repo.root)) {
    throw new UserError('git hooks run the manifest at the top of a git repo. Run this there, after git init');
  }
  const seconds = wholeNumber('--hook-timeout', flags['hook-timeout']);
  if (seconds && !flags.claude) throw new UserError('--hook-timeout goes with --claude. Add that');
  const wireClaude = flags.claude ? planClaude(dirname(file), seconds) : undefined;
  writeLines(STDOUT, [await writeManifest(place, file, flags.reseed)]);
  if (repo.gitDir) ignoreStateDir(dirname(file));
  writeLines(STDOUT, wireClaude?.() ?? []);
  const actions = hooks.length > 0 ? await installGitHooks(repo, hooks, flags) : [];
  for (const { name, advice, backup } of actions) {
    writeLines(advice ? STDERR : STDOUT, [advice ?? `${name} is wired${backup ? `. The old hook is ${backup}` : ''}`]);
  }
  return actions.some(({ advice }) => advice) ? 1 : 0;
}
