import { claimProjects, projectsIn } from '../../runtime/config/find-projects.js';
import { doubtAbout } from '../../runtime/config/not-apps.js';
import { ignoredAmong } from '../../runtime/git/ignored.js';
import { ROOT } from '../../runtime/model/paths.js';
import { stacksNamed } from '../../runtime/stacks/index.js';
import { taskFolders } from '../stacks/generic/task-folders.js';
import { unknownProjects } from '../stacks/unknown-projects.js';
import { groupBy, type Survey } from './survey.js';

export interface FoundApp {
  dir: string;
  stacks: string[];
}

/** A folder that has a project file and is not taken for an app. */
export interface PassedOver {
  dir: string;
  why: string;
  /** How to have it checked, where listing it as an app would not do. */
  advice?: string;
  /** It is the repo's own work, so the checks that run in it still count. */
  keepsChecks?: boolean;
}

const NO_STACK = 'Declare its checks under gates: in snuff.yaml, or give it a Makefile with a test target';

export async function findApps(
  survey: Survey,
  isInert: (dir: string) => boolean,
): Promise<{ found: FoundApp[]; passedOver: PassedOver[] }> {
  const { root, files } = survey;
  const projects = projectsIn(files);
  const ignored = await ignoredAmong(
    root,
    [...new Set(projects.map(({ dir }) => dir))].filter((dir) => dir !== ROOT),
  );
  const { claimed, doubted } = claimProjects(projects, files, { mustParse: (dir) => !isInert(dir), ignored });
  const tasks = taskFolders(
    survey,
    claimed.map(({ dir }) => dir),
  ).filter(({ dir }) => !doubted.has(dir));
  const driven = tasks.filter(({ why }) => !why);
  const apps = [...claimed.map(({ dir, finder }) => ({ dir, stack: finder.stack })), ...driven];
  const claims = groupBy(apps, ({ dir }) => dir);
  const known = new Set(stacksNamed(apps.map(({ stack }) => stack)).flatMap(({ extensions }) => extensions));
  const unknown = unknownProjects(
    survey,
    driven.map(({ dir }) => dir),
    known,
    // These are mostly a second way to build the same code.
  ).filter(({ dir, name }) => !(/^(?:Meson|Autotools|Bazel)$/.test(name) && claims.has(dir)));
  return {
    found: [...claims.keys()].sort().map((dir) => ({ dir, stacks: (claims.get(dir) ?? []).map(({ stack }) => stack) })),
    passedOver: [
      ...unknown.map(({ dir, name }) => ({
        dir,
        why: `a project in ${name}, which has no stack`,
        advice: NO_STACK,
        keepsChecks: true,
      })),
      ...[...doubted].flatMap(([dir, why]) => (claims.has(dir) ? [] : [{ dir, why }])),
      ...tasks.flatMap(({ dir, why }) => (why ? [{ dir, why, keepsChecks: !doubtAbout(dir) }] : [])),
    ],
  };
}
