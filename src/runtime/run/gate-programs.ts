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
  const folders = [...new Set(packages.length > 0 ? [...upward, ...packages] : [])]
    .map((dir) => resolve(repo.root, dir, 'node_modules/.bin'))
    .concat(venv ? `${venv}/bin` : [])
    .filter((folder) => statOf(folder));
  if (folders.length === 0) return {};
  return { PATH: [...folders, process.env.PATH].join(':'), ...(venv && { VIRTUAL_ENV: venv }) };
}
