import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import type { Workspace } from '../fingerprint/workspace.js';
import { foldersAbove, isWithin } from '../model/paths.js';

/** These say where the hook was called, or are ours. */
const STAYS = /^(?:(?:OLD)?PWD|INIT_CWD|_|HOME|(?:SNUFF|GIT)_\w+)$/;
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
  const move = (value: string): string =>
    value
      .split(repo.root)
      .map((after, index) => {
        if (index === 0) return after;
        const path = /^(?:\/[^:;,"']*|(?=[\s:;,"']|$))/.exec(after)?.[0];
        const stays = path === undefined || (view.checkout.isIgnored(path.slice(1)) && !INSTALLED.test(path));
        return (stays ? repo.root : root) + after;
      })
      .join('');
  const pointing = Object.entries(process.env).filter(
    ([name, value]) => value?.includes(repo.root) && !STAYS.test(name),
  );
  return Object.fromEntries(pointing.map(([name, value = '']) => [name, move(value)]));
}
