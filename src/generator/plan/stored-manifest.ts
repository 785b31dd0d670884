import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import ignore from 'ignore';
import type { GateEntry } from '../../runtime/config/manifest-schema.js';
import { readManifest } from '../../runtime/config/read-manifest.js';
import { readText } from '../../runtime/config/repo-files.js';
import { appDirIn } from '../../runtime/config/resolve-apps.js';
import { MANIFEST_NAMES } from '../../runtime/model/layout.js';
import { ROOT } from '../../runtime/model/paths.js';
import type { CoverageBar } from '../../runtime/model/project.js';
import type { Moves } from '../detect/moved-apps.js';
import { followMoves } from './follow-moves.js';
import { quoteValues } from './quote-values.js';

interface ListedApp {
  /** As the manifest spells it. */
  key: string;
  stacks: string[];
  coverage?: CoverageBar;
  allowFail?: boolean | string[];
}

/** What the generator needs from a manifest that exists. */
export interface StoredManifest {
  /** From the repo root, with any link followed. */
  path: string;
  isJson: boolean;
  /** By folder. */
  apps: Map<string, ListedApp>;
  moves: Moves;
  defaultCoverage?: CoverageBar;
  gates: GateEntry[];
  notChecked: string[];
  inert: string[];
  newTools?: boolean;
}

/** As it will be once it follows the apps that have moved. */
export function readStoredManifest(root: string, findMoves: (listed: string[]) => Moves): StoredManifest | undefined {
  const name = MANIFEST_NAMES.find((known) => readText(join(root, known)) !== undefined);
  if (!name) return undefined;
  const text = quoteValues(name, readText(join(root, name)) ?? '');
  const saved = readManifest(name, text);
  const moves = findMoves(Object.keys(saved.manifest.apps ?? {}).map((key) => appDirIn(saved, key)));
  const source = moves.size > 0 ? readManifest(name, followMoves(name, text, moves)) : saved;
  const data = source.manifest;
  const apps = Object.entries(data.apps ?? {}).map(([key, app]): [string, ListedApp] => [
    appDirIn(source, key),
    { key, stacks: app.stack, coverage: app.coverage, allowFail: app.allowFail },
  ]);
  return {
    path: relative(root, realpathSync(join(root, name))),
    isJson: name.endsWith('.json'),
    apps: new Map(apps),
    moves,
    defaultCoverage: data.defaults?.coverage,
    gates: data.gates ?? [],
    notChecked: data.notChecked ?? [],
    inert: data.inert ?? [],
    newTools: data.newTools,
  };
}

/** Whether gitignore-style patterns cover a path, be it a file or a folder. */
export function coveredBy(patterns: string[]): (path: string) => boolean {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  return (path) => patterns.length > 0 && path !== ROOT && rules.ignores(`${path}/`);
}
