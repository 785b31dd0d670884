import { join } from 'node:path';
import { readText } from '../../runtime/config/repo-files.js';
import { foldersAbove, inDir, nameOf, parentOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import { entryAt } from '../disk.js';
import type { PlannedApp } from './plan.js';
import type { RuleLine } from './rule-files.js';

function exclusionOf(path: string, ignoreFile: string): RuleLine {
  const bin = foldersAbove(path)
    .slice(0, 2)
    .find((folder) => nameOf(folder) === 'bin');
  if (!bin) return { file: inDir(parentOf(path), ignoreFile), line: '*' };
  return { file: inDir(bin, ignoreFile), line: `/${relativeTo(bin, path).replace(/\/.*/, '/')}` };
}

/** A packer reads its own ignore file in place of .gitignore, so a new one has to repeat the rules that it displaces. */
function displacedRules(root: string, file: string): RuleLine[] {
  const text = entryAt(root, file) ? '' : (readText(join(root, parentOf(file), '.gitignore')) ?? '');
  return text.split('\n').flatMap((line) => (/^\s*(#|$)/.test(line) ? [] : [{ file, line }]));
}

/** The lines that keep `paths` out of the apps' published packages, and notes where only the user can. */
export function keepUnpublished(
  root: string,
  apps: PlannedApp[],
  paths: string[],
): { lines: RuleLine[]; notes: string[] } {
  const appsByDir = new Map(apps.map((app) => [app.dir, app]));
  const lines: RuleLine[] = [];
  const notes = new Set<string>();
  for (const path of paths) {
    const around = foldersAbove(path).flatMap((dir) => appsByDir.get(dir) ?? []);
    for (const { dir, packages, isNew, scripts } of around) {
      for (const { ships, ignoreFile, exposesBin, setting } of packages) {
        if (!ships(relativeTo(dir, path))) continue;
        if (ignoreFile) lines.push(exclusionOf(path, ignoreFile));
        if (isNew && (!ignoreFile || (exposesBin && dir === ROOT))) {
          const folder = dir === ROOT ? 'bin' : scripts;
          notes.add(`Our scripts in ${folder}/ would be published with the package. Leave them out through ${setting}`);
        }
      }
    }
  }
  const files = [...new Set(lines.map(({ file }) => file))];
  return { lines: [...files.flatMap((file) => displacedRules(root, file)), ...lines], notes: [...notes] };
}
