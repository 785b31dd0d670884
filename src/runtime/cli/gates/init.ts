import { dirname, join } from 'node:path';
import { locate } from '../../config/locate.js';
import { planClaude } from '../../hooks/agent/init-claude.js';
import { type GitHook, installGitHooks } from '../../hooks/git/install.js';
import { MANIFEST_NAMES } from '../../model/layout.js';
import { wholeNumber } from '../../model/numbers.js';
import { UserError } from '../../model/user-error.js';
import { STDERR, STDOUT, write, writeLines } from '../../report/terminal.js';
import { realPathOf } from '../../state/disk.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';
import { ignoreStateDir, suggestManifest, writeManifest } from './write-manifest.js';

const INIT_FLAGS = {
  help: QUERY_FLAGS.help,
  suggest: { type: 'boolean' },
  reseed: { type: 'boolean' },
  'pre-commit': { type: 'boolean' },
  'pre-push': { type: 'boolean' },
  force: { type: 'boolean' },
  claude: { type: 'boolean' },
  'hook-timeout': { type: 'string' },
} as const;

/** `snuff init`. */
export async function initCommand(args: string[], { root, snuff }: Invocation): Promise<number> {
  const { flags, positionals } = parseFlags(`${snuff} init`, args, INIT_FLAGS);
  if (flags.help) return printHelp('init', snuff);
  if (positionals.length > 0) throw new UserError(`init takes no "${positionals[0]}". See ${snuff} init --help`);
  const place = locate(root ?? '.');
  const { repo, manifest } = place;
  const file = manifest ? join(repo.root, manifest) : join(realPathOf(root ?? '.'), `${MANIFEST_NAMES[0]}`);
  if (flags.suggest) {
    write(STDOUT, await suggestManifest(place, file));
    return 0;
  }

  const hooks: GitHook[] = flags['pre-commit'] ? ['pre-commit', 'pre-merge-commit'] : [];
  if (flags['pre-push']) hooks.push('pre-push');
  if (hooks.length > 0 && !(repo.gitDir && dirname(file) === repo.root)) {
    throw new UserError('git hooks need snuff.yaml at the top of a git repo. Run git init there, then run this again');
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
