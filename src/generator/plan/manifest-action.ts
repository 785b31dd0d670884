import { MANIFEST_NAMES } from '../../runtime/model/layout.js';
import { mark } from '../../runtime/model/marker.js';
import { UserError } from '../../runtime/model/user-error.js';
import type { Edit } from '../../runtime/state/edit-text.js';
import type { Adoption } from '../checks/fate.js';
import { authorOf, entryAt } from '../disk.js';
import { applyDataEdits, commented, toYaml } from './edit-data.js';
import { overwrite } from './file-actions.js';
import { followMoves } from './follow-moves.js';
import type { FileAction, PlannedApp } from './plan.js';
import { quoteValues } from './quote-values.js';
import { render } from './render.js';
import type { StoredManifest } from './stored-manifest.js';
import type { YamlStyle } from './yaml-style.js';

interface ManifestWishes {
  apps: PlannedApp[];
  /** The patterns to add. */
  inert: string[];
  mayAddTools: boolean;
  adoption: Adoption;
  style: YamlStyle;
}

function entryOf({ dir, stacks, coverage, setups, fromTurbo }: PlannedApp, adoption: Adoption): object {
  const needs = adoption.needs.get(dir);
  const lock = [...setups.values()].find((setup) => setup.lock)?.lock;
  const untested = [...setups.values()].flatMap((setup) => setup.untested ?? []);
  return {
    stack: stacks.length === 1 ? stacks[0] : stacks,
    ...(coverage && { coverage: commented(coverage.bar, coverage.why) }),
    ...(untested.length > 0 && { untested }),
    ...fromTurbo,
    ...(needs && { needs }),
    ...(lock && { lock: commented(lock.name, lock.why) }),
  };
}

function gateEntries({ gates }: Adoption): object[] {
  return gates.map(({ entry, why }) => ({
    ...entry,
    ...(entry.manual ? { manual: commented(true, why) } : { name: commented(entry.name, why) }),
  }));
}

function notCheckedEntries({ notChecked }: Adoption): object[] {
  return notChecked.map(({ command, why }) => commented(command, why));
}

function editsTo(stored: StoredManifest, { apps, adoption }: ManifestWishes): Edit[] {
  // One edit parses the whole file, so a first list of apps goes in at once.
  if (stored.apps.size === 0 && apps.length > 0) {
    return [{ path: ['apps'], value: new Map(apps.map((app) => [app.dir, entryOf(app, adoption)])) }];
  }
  return apps.flatMap((app): Edit[] => {
    const listed = stored.apps.get(app.dir);
    if (!listed) return [{ path: ['apps', app.dir], value: entryOf(app, adoption) }];
    const { coverage } = app;
    const hasNewBar = coverage !== undefined && coverage.bar !== listed.coverage;
    return hasNewBar ? [{ path: ['apps', listed.key, 'coverage'], value: commented(coverage.bar, coverage.why) }] : [];
  });
}

function firstManifest(root: string, { apps, inert, mayAddTools, adoption, style }: ManifestWishes): FileAction {
  const [path = ''] = MANIFEST_NAMES;
  if (entryAt(root, path)) throw new UserError(`${path} is not a file that can be read. Move it, then run this again`);
  const [gates, notChecked] = [gateEntries(adoption), notCheckedEntries(adoption)];
  const block = (value: object): string => toYaml(value, style.singleQuote).trimEnd();
  const text = render('root/manifest', {
    apps: block({ apps: new Map(apps.map((app) => [app.dir, entryOf(app, adoption)])) }),
    mayAddTools,
    inert: inert.length > 0 && block({ inert }),
    gates: gates.length > 0 && block({ gates }),
    notChecked: notChecked.length > 0 && block({ notChecked }),
  });
  return overwrite(path, undefined, Buffer.from(mark(style.heading + text)));
}

/** Writes the manifest, or adds to the one that exists. */
export function manifestAction(root: string, stored: StoredManifest | undefined, wishes: ManifestWishes): FileAction {
  if (!stored) return firstManifest(root, wishes);
  const { inert, mayAddTools, adoption } = wishes;
  const edits = [
    ...editsTo(stored, wishes),
    ...(mayAddTools || stored.newTools === false ? [] : [{ path: ['newTools'], value: false }]),
    { path: ['inert'], append: inert },
    { path: ['gates'], append: gateEntries(adoption) },
    { path: ['notChecked'], append: notCheckedEntries(adoption) },
  ].filter((edit) => !('append' in edit) || edit.append.length > 0);
  return editManifest(root, stored, edits);
}

export function editManifest(root: string, stored: StoredManifest, edits: Edit[]): FileAction {
  const { path, moves } = stored;
  const before = entryAt(root, path);
  if (before?.kind !== 'file') return { path, status: 'identical' };
  const saved = before.content.toString();
  const quoted = quoteValues(path, saved);
  if (edits.length + moves.size === 0 && quoted === saved) return { path, status: 'identical' };
  if (!Buffer.from(saved).equals(before.content)) {
    throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8, then run this again`);
  }
  const edited = applyDataEdits(followMoves(path, quoted, moves), stored.isJson, edits);
  // What we add is no edit of the user's, so an untouched manifest stays one that --remove may take out.
  const isUntouched = authorOf(before) === 'ours' && !saved.includes('\r');
  const text = isUntouched ? mark(edited.replace(/^# Written by create-snuff-bins.*\n/m, '')) : edited;
  const keys = [...new Set(edits.map((edit) => edit.path[0]))];
  const why = [
    ...(quoted === saved ? [] : ['puts quotes where YAML needs them']),
    ...[...moves].map(([old, now]) => `moves ${old} to ${now}`),
    ...(keys.length > 0 ? [`adds to ${keys.join(', ')}`] : []),
  ].join('; ');
  return { ...overwrite(path, before, Buffer.from(text)), why };
}
