import { extname } from 'node:path';
import type { LayeredSnapshot } from '../git/layered-snapshot.js';
import { getOrMake } from '../model/get-or-make.js';
import { foldersAbove, inDir, nameOf, parentOf, prefixOf } from '../model/paths.js';
import type { App } from '../model/project.js';
import type { Place } from './locate.js';
import { isSettings, isSpecifier, type Mention } from './mentions.js';
import type { RepoNames } from './repo-names.js';
import { Resolver } from './resolver.js';
import type { ScannedFiles } from './scanned-files.js';

/**
 * What each of an app's files loads or names. A node is a file, or a group that leads on to files: `::name` for those
 * that a constant may stand for, and `folder/*.ext` for those under a folder. Groups keep the edges linear in number.
 */
export type LoadGraph = Map<string, string[]>;

const FOLDER_ENTRIES = ['__init__.py', 'index.js', 'index.jsx', 'index.cjs', 'index.mjs', 'index.ts', 'index.tsx'];

/** The same for a constant, and for the file that an autoloader takes it from. */
function constantNode(name: string): string {
  return `::${name.replaceAll('_', '').toLowerCase()}`;
}

function nodesAt({ kind, paths, rest, depth }: Place, isImport: boolean): string[] {
  const folder = paths[0] as string;
  if (kind === 'file') return paths;
  if (kind === 'ignored' || kind === 'missing') return [];
  if (kind === 'folder' && isImport) return FOLDER_ENTRIES.map((name) => inDir(folder, name));
  const ending = /\.\w+$/.exec(rest.at(-1) ?? '')?.[0] ?? '';
  // With neither a folder nor an ending, it is most likely no path.
  return depth > 0 || ending ? [`${prefixOf(folder)}*${ending}`] : [];
}

export async function loadGraphOf(
  app: App,
  snapshot: LayeredSnapshot,
  names: RepoNames,
  scanned: ScannedFiles,
): Promise<LoadGraph> {
  const resolver = new Resolver(app, names);
  const entries = app.inputs.own.flatMap((scope) => snapshot.entries(scope));
  const own = await scanned.mentionsOf(entries, app.dir);
  const scans = [own];
  for (const scope of app.inputs.shared) if (scope.role === 'config') scans.push(await scanned.inScope(scope));
  for (const [path, mentions] of scans.flat()) {
    for (const { kind, text } of mentions) if (kind === 'alias') resolver.addAlias(path, text);
  }

  const nodesOf = (path: string, mention: Mention): string[] => {
    const { kind, text } = mention;
    if (kind === 'constant') return [constantNode(text)];
    if (kind === 'variable' || kind === 'program' || kind === 'alias' || kind === 'read') return [];
    const places = resolver.placesOf(path, mention);
    // A test folder that mirrors a package hides it from the tests beside it.
    if (kind === 'module') places.push(...resolver.placesOf(inDir(app.dir, nameOf(path)), mention));
    const imported = isSpecifier(mention) && places.length === 0 && !isSettings(path) && resolver.packageOf(text);
    if (imported && imported.app === app) {
      const place = resolver.inPackage(imported);
      return place ? nodesAt(place, true) : [`${prefixOf(app.dir)}*`];
    }
    const nodes = places.flatMap((place) => nodesAt(place, isSpecifier(mention) || kind === 'module'));
    // Code that makes up the name of a source looks beside itself, if it loads it at all.
    const everySource = parentOf(path) !== app.dir && `${prefixOf(app.dir)}*${extname(path)}`;
    return nodes.filter((node) => node !== everySource);
  };
  const graph: LoadGraph = new Map(own.map(([path, all]) => [path, all.flatMap((one) => nodesOf(path, one))]));

  const named = new Set([...graph.values()].flat());
  for (const { path } of entries) {
    const ending = extname(path);
    const groups = foldersAbove(path).flatMap((folder) => [`${prefixOf(folder)}*`, `${prefixOf(folder)}*${ending}`]);
    if (ending === '.rb') groups.push(constantNode(nameOf(path).slice(0, -ending.length)));
    for (const group of groups) if (named.has(group)) getOrMake(graph, group, () => []).push(path);
  }
  return graph;
}
