import { LIB_DIR, RUNTIME_DIR } from '../../runtime/model/layout.js';
import { inDir, isWithin, relativeTo } from '../../runtime/model/paths.js';
import type { OwnCheck } from '../checks/own-check.js';
import type { RuleLine } from './rule-files.js';

const COMPILED = [RUNTIME_DIR, LIB_DIR];

/** The lines without which a check would fail over `ours`, the files that we write. */
function rulesFor({ tool, cwd, files }: OwnCheck, ours: string[]): RuleLine[] {
  const linesIn = (file: string, lines: string[]): RuleLine[] => lines.map((line) => ({ file, line }));
  const inside = ours.filter((path) => isWithin(path, cwd)).map((path) => relativeTo(cwd, path));
  if (tool === 'typos') {
    // It reads ignore files when it walks, and the nearest settings for a file that it is handed.
    return files
      ? COMPILED.flatMap((folder) => linesIn(`${folder}/.typos.toml`, ['[default]', 'check-file = false']))
      : COMPILED.flatMap((folder) => linesIn('bin/.ignore', [`/${relativeTo('bin', folder)}/`]));
  }
  if (tool === 'check-manifest') {
    const folders = /(?:^|\/)bin\/_(?:runtime|lib|root|snuff)(?=\/)/;
    const rules = inside.map((path) => {
      const match = folders.exec(path);
      return match ? `prune ${path.slice(0, match.index + match[0].length)}` : `exclude ${path}`;
    });
    return linesIn(inDir(cwd, 'MANIFEST.in'), rules);
  }
  return [];
}

/** Adopting us must not turn the repo's own checks red, here or in its CI. */
export function keepChecksGreen(checks: OwnCheck[], ours: string[]): RuleLine[] {
  return checks.flatMap((check) => rulesFor(check, ours));
}
