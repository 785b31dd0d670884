import type { Edit } from '../../runtime/state/edit-text.js';
import { editManifest } from '../plan/manifest-action.js';
import { readStoredManifest } from '../plan/stored-manifest.js';
import { writeFiles } from '../write/write-files.js';
import type { RedCheck } from './red-checks.js';

/** Gives the checks `allowFail` in the manifest. False when it holds none of them. */
export function makeAdvisory(root: string, checks: RedCheck[]): boolean {
  const stored = readStoredManifest(root, () => new Map());
  if (!stored) return false;
  const ofGates = stored.gates.flatMap(({ name }, index): Edit[] =>
    checks.some(({ check, dir }) => dir === undefined && check === name)
      ? [{ path: ['gates', index, 'allowFail'], value: true }]
      : [],
  );
  const ofApps = [...stored.apps].flatMap(([appDir, { key, allowFail }]): Edit[] => {
    const steps = checks.flatMap(({ dir, step }) => (dir === appDir && step ? step : []));
    const value = [...(Array.isArray(allowFail) ? allowFail : []), ...steps];
    return steps.length > 0 ? [{ path: ['apps', key, 'allowFail'], value }] : [];
  });
  const edits = [...ofGates, ...ofApps];
  writeFiles(root, [editManifest(root, stored, edits)]);
  return edits.length > 0;
}
