import { nameOf, parentOf, ROOT } from '../../runtime/model/paths.js';
import type { Survey } from '../detect/survey.js';
import type { Publishing } from '../stacks/detector.js';
import { DETECTORS } from '../stacks/index.js';
import type { PlannedApp } from './plan.js';
import type { RuleLine } from './rule-files.js';

function publishingOf({ files }: Survey, dir: string): Publishing[] {
  return DETECTORS.flatMap((detector) => detector.publishing?.(dir, files) ?? []);
}

/** Every file in the app's bin/ would become a command of its package. */
export function exposesBinFolder(survey: Survey, dir: string): boolean {
  return publishingOf(survey, dir).some(({ exposesBin }) => exposesBin);
}

/** The lines that keep our files out of the apps' published packages, and advice where no such line can. */
export function keepUnpublished(
  survey: Survey,
  apps: PlannedApp[],
  rootFiles: string[],
  scripts: string[],
): { lines: RuleLine[]; notes: string[] } {
  const lines: RuleLine[] = [];
  const notes: string[] = [];
  for (const { dir, scripts: folder, isNew } of apps) {
    for (const { ignoreFile, advice } of publishingOf(survey, dir)) {
      if (advice && isNew) notes.push(`${dir === ROOT ? 'The root app' : dir}: ${advice}`);
      if (!ignoreFile) continue;
      const own = scripts.filter((path) => parentOf(path) === folder);
      for (const path of dir === ROOT ? [...rootFiles, ...own] : own) {
        const line = nameOf(parentOf(path)) === 'bin' ? `/${nameOf(path)}` : '*';
        lines.push({ file: `${parentOf(path)}/${ignoreFile}`, line });
      }
    }
  }
  return { lines, notes };
}
