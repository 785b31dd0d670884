import { resolve } from 'node:path';
import { installsNeeded } from '../fingerprint/gate-inputs.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { foldersAbove, isWithin, ROOT } from '../model/paths.js';
import type { Gate } from '../model/project.js';
import { statOf } from '../state/disk.js';

/** The variables with which a gate finds the programs of the installs that it needs. Those nearest its cwd come first. */
export function programVariables({ repo, apps }: Workspace, gate: Gate): Record<string, string> {
  const installs = installsNeeded(apps, gate);
  const ofLayout = (layout: string) => installs.filter(([, { environment }]) => environment?.layout === layout);
  const upward = isWithin(gate.cwd, '..') ? [ROOT] : [gate.cwd, ...foldersAbove(gate.cwd)];
  const packages = ofLayout('node_modules').flatMap(([app, { dir }]) => [app.dir, dir]);
  const pythons = ofLayout('venv').map(([, { dir }]) => dir);
  const python = upward.find((dir) => pythons.includes(dir)) ?? pythons[0];
  const venv = python && resolve(repo.root, python, '.venv');
  const binsOf = (dirs: string[]): string[] =>
    [...new Set(dirs)].map((dir) => resolve(repo.root, dir, 'node_modules/.bin')).filter((folder) => statOf(folder));
  // Of several apps none speaks for the gate, and one of them may have its own pnpm or node.
  const [own, last] = ofLayout('node_modules').length > 1 ? [[], packages] : [packages, []];
  const first = [
    ...binsOf(packages.length > 0 ? [...upward, ...own] : []),
    ...(venv && statOf(`${venv}/bin`) ? [`${venv}/bin`] : []),
  ];
  const folders = [...first, process.env.PATH, ...binsOf(last)];
  if (folders.length === 1) return {};
  return { PATH: folders.join(':'), ...(venv && { VIRTUAL_ENV: venv }) };
}
