import { claimProjects, projectsIn } from '../../runtime/config/find-projects.js';
import { ignoredAmong } from '../../runtime/git/ignored.js';
import { ROOT } from '../../runtime/model/paths.js';
import { groupBy, type Survey } from './survey.js';

export interface FoundApp {
  dir: string;
  stacks: string[];
}

/** A folder that has a project file and is not taken for an app. */
export interface PassedOver {
  dir: string;
  why: string;
}

export async function findApps(
  { root, files }: Survey,
  isInert: (dir: string) => boolean,
): Promise<{ found: FoundApp[]; passedOver: PassedOver[] }> {
  const projects = projectsIn(files);
  const ignored = await ignoredAmong(
    root,
    [...new Set(projects.map(({ dir }) => dir))].filter((dir) => dir !== ROOT),
  );
  const { claimed, doubted } = claimProjects(projects, files, { mustParse: (dir) => !isInert(dir), ignored });
  const claims = groupBy(claimed, ({ dir }) => dir);
  const stacksOf = (dir: string): string[] => (claims.get(dir) ?? []).map(({ finder }) => finder.stack);
  return {
    found: [...claims.keys()].sort().map((dir) => ({ dir, stacks: stacksOf(dir) })),
    passedOver: [...doubted].flatMap(([dir, why]) => (claims.has(dir) ? [] : [{ dir, why }])),
  };
}
