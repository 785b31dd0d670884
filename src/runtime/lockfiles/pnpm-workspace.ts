import { entriesAt, valueAt } from '../stacks/manifest-values.js';
import { withoutKeys } from './graph.js';
import { yamlDocuments } from './yaml-documents.js';

/**
 * What counts of pnpm-workspace.yaml for every member. A catalog's entry reaches its users through the lockfile, so it
 * counts here only when the lockfile lags behind it, which fails the install, or when an override may take it.
 */
export function workspaceSettings(text: string, lock: unknown): unknown {
  const [workspace] = yamlDocuments(text);
  const catalogs = new Map(entriesAt(workspace, 'catalogs'));
  if (valueAt(workspace, 'catalog')) catalogs.set('default', valueAt(workspace, 'catalog'));
  const lagging = entriesAt(lock, 'catalogs').flatMap(([catalog, locked]) => {
    const wanted = new Map(entriesAt(catalogs.get(catalog), ''));
    return entriesAt(locked, '').filter(([name, entry]) => wanted.get(name) !== valueAt(entry, 'specifier'));
  });
  const overrides = JSON.stringify(valueAt(lock, 'overrides') ?? '');
  const overridden = [...catalogs.values()]
    .flatMap((catalog) => entriesAt(catalog, ''))
    .filter(([name]) => overrides.includes(name));
  return [withoutKeys(workspace, ['catalog', 'catalogs']), lagging, overridden];
}
