import picomatch from 'picomatch';
import { foldersAbove, nameOf, ROOT } from '../model/paths.js';
import { UserError } from '../model/user-error.js';
import type { Claim, Finder } from '../stacks/finders/finder.js';
import { FINDERS } from '../stacks/finders/index.js';
import type { RepoFiles } from '../stacks/stack.js';
import { doubtAbout } from './not-apps.js';

/** A folder with a project file of one stack. */
export interface Candidate {
  dir: string;
  file: string;
  finder: Finder;
}

export function projectsIn(files: RepoFiles): Candidate[] {
  return FINDERS.flatMap((finder) => {
    const byFolder = new Map<string, Candidate>();
    for (const glob of finder.projectFiles) {
      const [depth, matches] = [glob.split('/').length, picomatch(glob)];
      for (const file of files.named(nameOf(glob))) {
        const segments = file.split('/');
        const dir = segments.slice(0, -depth).join('/') || ROOT;
        if (matches(segments.slice(-depth).join('/')) && files.has(file)) byFolder.set(dir, { dir, file, finder });
      }
    }
    return [...byFolder.values()];
  });
}

function claimOf({ dir, finder }: Candidate, files: RepoFiles, mustParse: boolean): Claim {
  try {
    return finder.claims(dir, files);
  } catch (error) {
    if (mustParse || !(error instanceof UserError)) throw error;
    return 'app';
  }
}

/** The candidates that are apps, and for each folder that only looks like one, the reason to doubt it. */
export function claimProjects(
  candidates: Candidate[],
  files: RepoFiles,
  mustParse: (dir: string) => boolean,
  ignored: { has(dir: string): boolean } = new Set(),
  isAsked: (candidate: Candidate) => boolean = () => true,
): { claimed: Candidate[]; doubted: Map<string, string> } {
  const projects = new Set(candidates.map(({ dir }) => dir));
  const claimed: Candidate[] = [];
  const doubted = new Map<string, string>();
  for (const candidate of candidates.filter(isAsked)) {
    const { dir } = candidate;
    const doubt = ignored.has(dir) ? 'ignored by git' : doubtAbout(dir);
    // A fixture may be broken on purpose, so only a likely app's manifest has to parse.
    const claim = claimOf(candidate, files, !doubt && mustParse(dir));
    if (!claim) continue;
    // A workspace that is itself a fixture cannot vouch for its members.
    const isVouchedFor = claim === 'member' && !foldersAbove(dir).some((at) => projects.has(at) && doubtAbout(at));
    if (doubt && (ignored.has(dir) || !isVouchedFor)) doubted.set(dir, doubt);
    else claimed.push(candidate);
  }
  return { claimed, doubted };
}
