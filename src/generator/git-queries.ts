import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { askGit, git, tryGit } from '../runtime/git/git.js';
import { SUBMODULE_MODE } from '../runtime/git/listing.js';
import { gitIsAtLeast } from '../runtime/git/version.js';
import { shellQuote } from '../runtime/model/shell-quote.js';
import { UserError } from '../runtime/model/user-error.js';

const OLDEST_GIT = '2.25';

function fields(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** The real path of `dir`, which must be the top of a working tree. */
export async function requireRepoTop(dir: string): Promise<string> {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${dir} is not a folder. Name the top folder of a git repo, or run this in one`);
  }
  const folder = realpathSync.native(dir);
  if (!(await gitIsAtLeast(folder, OLDEST_GIT))) {
    throw new UserError(`this needs git ${OLDEST_GIT} or newer. Upgrade git, then run this again`);
  }
  const { code, stdout, stderr } = await tryGit(folder, ['rev-parse', '--show-toplevel']);
  if (code !== 0) {
    if (/dubious|unsafe/.test(stderr)) throw new UserError(stderr.trim());
    throw new UserError(`${folder} is not a git repo. Run git init there, then run this again`);
  }
  const top = realpathSync.native(stdout.toString().replace(/\n$/, ''));
  if (top === folder) return top;
  throw new UserError(
    `${folder} is inside the repo at ${top}, and the scripts belong at its top. ` +
      `Run npx create-snuff-bins ${shellQuote(top)}, or git init here if this is a project of its own`,
  );
}

interface GitFiles {
  tracked: string[];
  untracked: string[];
  /** Submodules, and other repos inside this one that git does not ignore. */
  repos: string[];
}

export async function listFiles(root: string): Promise<GitFiles> {
  const list = async (...args: string[]) => fields(await git(root, ['ls-files', '-z', ...args]));
  const [staged, others] = await Promise.all([
    list('--stage'),
    list('--others', '--exclude-standard', '--exclude=node_modules/', '--exclude=.venv/'),
  ]);
  const files: GitFiles = { tracked: [], untracked: [], repos: [] };
  for (const entry of staged) {
    const path = entry.slice(entry.indexOf('\t') + 1);
    const kind = entry.startsWith(SUBMODULE_MODE) ? files.repos : files.tracked;
    // A path in a merge conflict comes once for each side.
    if (kind.at(-1) !== path) kind.push(path);
  }
  for (const path of others) {
    if (path.endsWith('/')) files.repos.push(path.slice(0, -1));
    else files.untracked.push(path);
  }
  return files;
}

export async function hasCommit(root: string): Promise<boolean> {
  return (await askGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD'])) !== undefined;
}

export async function tracksExecutableBit(root: string): Promise<boolean> {
  return (await askGit(root, ['config', '--bool', 'core.fileMode'])) !== 'false';
}

/** The linked worktrees under `root`, ignored or not. */
export async function nestedWorktrees(root: string): Promise<string[]> {
  const listing = (await git(root, ['worktree', 'list', '--porcelain'])).toString();
  return [...listing.matchAll(/^worktree (.*)$/gm)]
    .map(([, path = '']) => relative(root, path))
    .filter((path) => path !== '' && !/^\.\.(\/|$)/.test(path) && !isAbsolute(path));
}

/** The paths for which git does not give the attribute this value. */
export async function lackingAttribute(root: string, paths: string[], name: string, value: string): Promise<string[]> {
  const input = paths.map((path) => `${path}\0`).join('');
  const answers = fields(await git(root, ['check-attr', '-z', '--stdin', name], { input }));
  return paths.filter((_, index) => answers[index * 3 + 2] !== value);
}

/** The staged version of a file, then the committed ones that gained or lost `text`, newest first. */
export async function* pastVersions(root: string, path: string, text: string): AsyncGenerator<string> {
  const log = await tryGit(root, ['log', '--format=%H', `-S${text}`, '--', `:(literal)${path}`]);
  for (const commit of [':0', ...(log.stdout.toString().match(/^[0-9a-f]{40,}$/gm) ?? [])]) {
    const { code, stdout } = await tryGit(root, ['cat-file', 'blob', `${commit}:${path}`]);
    if (code === 0) yield stdout.toString();
  }
}

/** Those of `texts` that occur in a file under `folders`, Markdown aside. */
export async function occurringIn(root: string, folders: string[], texts: string[]): Promise<Set<string>> {
  const { code, stdout } = await tryGit(root, [
    ...['grep', '--untracked', '-I', '-F', '-o', '-h', '--no-color', '--no-line-number', '--no-column'],
    ...texts.flatMap((text) => ['-e', text]),
    ...['--', ...folders.map((folder) => `:(literal)${folder}`), ':(exclude)*.md'],
  ]);
  // When the search itself fails, nothing can be ruled out.
  return new Set(code === 0 || code === 1 ? stdout.toString().split('\n') : texts);
}
