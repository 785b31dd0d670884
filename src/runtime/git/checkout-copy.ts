import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { statOf, tryRead } from '../state/disk.js';
import { writeWhole } from '../state/write-whole.js';
import { askGit, git } from './git.js';
import type { Overlay } from './layered-snapshot.js';
import { SUBMODULE_MODE } from './listing.js';
import { isPartialClone } from './read-blobs.js';
import { type Repo, repoAt } from './repo.js';

// What decides the bytes that a checkout writes, and the files that git ignores.
const COPIED_SETTINGS = '^(filter\\.|core\\.(autocrlf|eol|symlinks|excludesfile|attributesfile)$|user\\.(name|email)$)';

const PATTERNS = 'info/sparse-checkout';

/** A partial clone has never fetched the files outside its sparse checkout, so a copy must leave them out too. */
async function sparsePatternsOf(repo: Repo): Promise<string | undefined> {
  const { root, gitDir } = repo;
  const patterns = tryRead(`${gitDir}/${PATTERNS}`);
  if (!patterns || (await askGit(root, ['config', '--bool', 'core.sparseCheckout'])) !== 'true') return undefined;
  return (await isPartialClone(repo)) ? patterns : undefined;
}

async function link(source: Repo, folder: string): Promise<void> {
  const gitDir = `${folder}/.git`;
  const patterns = await sparsePatternsOf(source);
  if (patterns !== tryRead(`${gitDir}/${PATTERNS}`)) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // Cheap to make again, and then nothing that a step or a killed run did to it can linger. The index spares a rewrite of every file.
  for (const name of ['config', 'HEAD', 'refs', 'shallow', 'info', 'index.lock'])
    rmSync(`${gitDir}/${name}`, { recursive: true, force: true });
  const format = await askGit(source.root, ['rev-parse', '--show-object-format']);
  await git(folder, ['init', '--quiet', '--template='], {
    // As variables, which an older git passes over, and not as flags, which it refuses.
    env: { GIT_DEFAULT_HASH: format, GIT_DEFAULT_REF_FORMAT: 'files' },
  });
  mkdirSync(`${gitDir}/objects/info`, { recursive: true });
  writeFileSync(`${gitDir}/objects/info/alternates`, `${source.commonDir}/objects\n`);
  writeFileSync(`${gitDir}/packed-refs`, await git(source.root, ['for-each-ref', '--format=%(objectname) %(refname)']));
  for (const name of ['shallow', 'info/exclude', 'info/attributes']) {
    if (statOf(`${source.commonDir}/${name}`)) cpSync(`${source.commonDir}/${name}`, `${gitDir}/${name}`);
  }
  if (patterns) writeWhole(`${gitDir}/${PATTERNS}`, patterns);
  const settings = (await askGit(source.root, ['config', '--local', '-z', '--get-regexp', COPIED_SETTINGS])) ?? '';
  const own = [
    'core.hooksPath\n/dev/null',
    `core.sparseCheckout\n${Boolean(patterns)}`,
    `lfs.storage\n${source.commonDir}/lfs`,
  ];
  for (const setting of [...settings.split('\0').filter(Boolean), ...own]) {
    const [key = '', ...value] = setting.split('\n');
    await git(folder, ['config', key, value.length > 0 ? value.join('\n') : 'true']);
  }
}

async function treeOf(folder: string, commit: string | null, changes: Overlay): Promise<string> {
  const draft = `${folder}/.git/draft-index`;
  const env = { GIT_INDEX_FILE: draft };
  rmSync(`${draft}.lock`, { force: true });
  await git(folder, ['read-tree', commit ?? '--empty'], { env });
  const removed = [...changes].flatMap(([path, blob]) =>
    blob ? [] : `0 ${'0'.repeat(commit?.length ?? 40)}\t${path}\0`,
  );
  const added = [...changes].flatMap(([path, blob]) => (blob ? `${blob}\t${path}\0` : []));
  const input = Buffer.from([...removed, ...added].join(''), 'latin1');
  await git(folder, ['update-index', '-z', '--replace', '--index-info'], { env, input });
  return (await git(folder, ['write-tree', '--missing-ok'], { env })).toString().trim();
}

/**
 * Makes `folder` a git repo of its own that holds `commit` with `changes` staged. It borrows the source's objects and
 * writes nothing to it. Ignored files from earlier uses, such as installed packages, stay.
 */
export async function checkOutCopy(
  source: Repo,
  folder: string,
  commit: string | null,
  changes: Overlay,
): Promise<void> {
  await link(source, folder);
  await git(folder, ['read-tree', '--reset', '-u', '--no-recurse-submodules', await treeOf(folder, commit, changes)]);
  writeFileSync(`${folder}/.git/HEAD`, `${commit ?? 'ref: refs/heads/unborn'}\n`);
  await git(folder, ['clean', '-ffdq']);
  const entries = (await git(folder, ['ls-files', '-s', '-z'])).toString();
  for (const [, pinned = '', path] of entries.matchAll(
    new RegExp(`(?<=^|\0)${SUBMODULE_MODE} (\\w+) 0\t([^\0]+)`, 'g'),
  )) {
    const inner = repoAt(`${source.root}/${path}`);
    if (inner.gitDir) await checkOutCopy(inner, `${folder}/${path}`, pinned, new Map());
  }
}
