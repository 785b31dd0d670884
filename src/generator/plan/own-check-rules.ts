import { posix } from 'node:path';
import { LIB_DIR, RUNTIME_DIR } from '../../runtime/model/layout.js';
import { inDir, isWithin, parentOf, relativeTo } from '../../runtime/model/paths.js';
import type { OwnCheck } from '../checks/own-check.js';
import type { Survey } from '../detect/survey.js';
import { literalPattern, type RuleLine } from './rule-files.js';

const COMPILED = [RUNTIME_DIR, LIB_DIR];
const IN_TESTS = /(?:^|\/)(?:tests?|__tests__|spec)\//;
/** A line of an ignore file that names one file or folder. */
const PLAIN_NAME = /^(?!.*node_modules)[\w./-]+$/gm;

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

/** Prettier reads no .gitignore but the one where it runs, so it would judge the files that tests leave behind. */
function testLitterRules({ tool, cwd, args }: OwnCheck, { files, folders, paths }: Survey): RuleLine[] {
  if (tool !== 'prettier' || !args.includes('.')) return [];
  const lists = files.named('.gitignore').filter((path) => isWithin(path, cwd) && IN_TESTS.test(relativeTo(cwd, path)));
  return lists
    .flatMap((list) => (files.text(list)?.match(PLAIN_NAME) ?? []).map((name) => posix.join(parentOf(list), name, '.')))
    .filter((path) => !folders.has(path) && !paths.includes(path))
    .map((path) => ({ file: inDir(cwd, '.prettierignore'), line: `/${literalPattern(relativeTo(cwd, path))}` }));
}

/** Adopting us must not turn the repo's own checks red, here or in its CI. */
export function keepChecksGreen(checks: OwnCheck[], ours: string[], survey: Survey): RuleLine[] {
  return checks.flatMap((check) => [...rulesFor(check, ours), ...testLitterRules(check, survey)]);
}
