import { posix } from 'node:path';
import { ignoredAmong } from '../../runtime/git/ignored.js';
import { TOOL_FOLDERS } from '../../runtime/model/layout.js';
import { foldersAbove, inDir, nameOf, parentOf, ROOT, relativeTo } from '../../runtime/model/paths.js';
import type { Survey } from '../detect/survey.js';
import { entryAt } from '../disk.js';
import type { PlannedApp } from './plan.js';
import { literalPattern, type RuleLine, rulingFolder } from './rule-files.js';

const GITIGNORE = '.gitignore';
const OUR_FOLDERS = ['_runtime', '_lib', '_root', '_snuff'];

/** Names that only a tool uses, so that one line can serve every app. */
const TOOL_NAME = /^(node_modules|[._*][^/]+)\/?$/;

function ruleFor(root: string, path: string, write: (pattern: string) => string): RuleLine {
  const folder = rulingFolder(root, path, GITIGNORE);
  return { file: inDir(folder, GITIGNORE), line: write(`/${literalPattern(relativeTo(folder, path))}`) };
}

/** The lines that let git see these files, and nothing else that it ignores today. */
export async function unhide(root: string, paths: string[]): Promise<RuleLine[]> {
  const hidden = [...(await ignoredAmong(root, paths)).keys()];
  const folders = [...new Set(hidden.flatMap((path) => foldersAbove(path).slice(0, -1)))].sort();
  const ignored = await ignoredAmong(
    root,
    folders.flatMap((folder) => [folder, `${folder}/`]),
  );
  // Git cannot tell that a path is a folder before it exists, and with a slash it also matches `folder/*`.
  const hiddenFolders = folders.filter((folder) => ignored.has(folder) || ignored.get(`${folder}/`)?.endsWith('/'));
  const wholeFolders = new Set(hiddenFolders.filter((folder) => OUR_FOLDERS.includes(nameOf(folder))));
  return [
    ...hiddenFolders.flatMap((folder) => [
      ruleFor(root, folder, (pattern) => `!${pattern}/`),
      ruleFor(root, folder, (pattern) => `${wholeFolders.has(folder) ? '!' : ''}${pattern}/*`),
    ]),
    ...hidden.filter((path) => !wholeFolders.has(parentOf(path))).map((path) => ruleFor(root, path, (it) => `!${it}`)),
  ];
}

/** `sample` is a path that the pattern matches, by which git is asked whether it needs the line. */
function litterRule(root: string, appDir: string, pattern: string): RuleLine & { sample: string } {
  const [, up = '', rest = ''] = /^\/?((?:\.\.\/)*)(.*)$/s.exec(pattern) ?? [];
  const dir = posix.join(appDir, up, '.');
  const isAnchored = pattern.slice(0, -1).includes('/');
  const folder = rulingFolder(root, inDir(dir, GITIGNORE), GITIGNORE);
  const scope = folder === dir ? '' : `/${literalPattern(relativeTo(folder, dir))}`;
  const isAsWritten = !isAnchored && (scope === '' || TOOL_NAME.test(rest));
  return {
    file: inDir(folder, GITIGNORE),
    line: isAsWritten ? rest : `${scope}/${isAnchored ? '' : '**/'}${rest}`,
    sample: inDir(dir, rest.replace(/\*+|\?/g, 'x').replace(/\/$/, '/x')),
  };
}

/** The lines that hide what the apps' steps leave behind, where git would otherwise see it. */
export async function hideLitter(survey: Survey, apps: PlannedApp[]): Promise<RuleLine[]> {
  const { root, folders } = survey;
  const rules = apps
    .flatMap(({ dir, setups }) =>
      [...setups.values()].flatMap(({ leavesBehind = [] }) => leavesBehind.map((it) => litterRule(root, dir, it))),
    )
    .filter(({ sample, line }) => {
      const path = line.endsWith('/') ? parentOf(sample) : sample;
      // A folder that holds the user's files must stay in sight, or a change in it would go unchecked.
      const isToolFolder = TOOL_FOLDERS.includes(nameOf(path)) || TOOL_NAME.test(nameOf(path));
      const holdsWork = isToolFolder ? folders.get(path) : folders.has(path);
      // Git refuses to look behind a link.
      const isLinked = foldersAbove(sample).some((at) => at !== ROOT && entryAt(root, at)?.kind === 'link');
      return !holdsWork && !isLinked;
    });
  const ignored = await ignoredAmong(
    root,
    rules.map(({ sample }) => sample),
  );
  return rules.filter(({ sample }) => !ignored.has(sample));
}
