import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { foldersAbove, isWithin } from '../model/paths.js';
import { realPathOf, statOf } from '../state/disk.js';

/** These say where the hook was called, or are ours. */
const STAYS = /^(?:(?:OLD)?PWD|INIT_CWD|_|HOME|(?:SNUFF|GIT)_\w+)$/;
const ABSOLUTE_PATH = /(?<![\w.])\/(?!\/)[^:;,"'\n]*/g;
const INSTALLED = /^\/(?:.*\/)?(?:node_modules|\.venv)(?:\/|$)/;

/** Says where in `folder` the scratch checkout goes, and links the dependencies outside the repo in around it. */
export function placeCheckout({ repo, project }: Workspace, folder: string): string {
  const outside = [...new Set(project.apps.flatMap(({ inputs }) => inputs.outside ?? []))].filter(
    (path) => !isAbsolute(path),
  );
  if (outside.length === 0) return `${folder}/checkout`;
  const height = Math.max(...outside.map((path) => path.split('/').filter((part) => part === '..').length));
  const root = `${folder}/around/${repo.root.split('/').slice(-height).join('/')}`;
  const isCovered = (path: string): boolean => foldersAbove(path).some((above) => outside.includes(above));
  for (const path of outside.filter((one) => !isCovered(one))) {
    const link = resolve(root, path);
    if (isWithin(link, root) || isWithin(root, link) || !isWithin(link, folder)) continue;
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { recursive: true, force: true });
    symlinkSync(resolve(repo.root, path), link);
  }
  return root;
}

/**
 * The variables that point into the working tree, such as `PYTHONPATH=$PWD/src`, pointed at the scratch checkout.
 * Otherwise a step there would load what the commit lacks. An ignored path stays, as the scratch checkout has none.
 */
export function variablesMovedTo({ repo, view }: Workspace, root: string): Record<string, string> {
  const move = (written: string): string => {
    // The shell's idea of the path may lead through a link.
    const real = statOf(written) ? realPathOf(written) : written;
    const inRepo = [written, real].find((path) => isWithin(path, repo.root))?.slice(repo.root.length);
    const stays = inRepo === undefined || (view.checkout.isIgnored(inRepo.slice(1)) && !INSTALLED.test(inRepo));
    return stays ? written : root + inRepo;
  };
  // A path may hold spaces, and a list of options holds several.
  const moveAll = (value: string): string =>
    value.replace(ABSOLUTE_PATH, (path) => (statOf(path) ? move(path) : path.replace(/\/\S*/g, move)));
  const moved = Object.entries(process.env).flatMap(([name, value = '']) =>
    STAYS.test(name) ? [] : [[name, moveAll(value)]],
  );
  return Object.fromEntries(moved.filter(([name = '', value]) => value !== process.env[name]));
}
