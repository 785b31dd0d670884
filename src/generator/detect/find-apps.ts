import picomatch from 'picomatch';
import { foldersAbove, nameOf, ROOT } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import { ignoredAmong } from '../git-queries.js';
import type { Detector } from '../stacks/detector.js';
import { DETECTORS } from '../stacks/index.js';
import { doubtAbout } from './not-apps.js';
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

function foldersWith(glob: string, { pathsByName, files }: Survey): string[] {
  const depth = glob.split('/').length;
  const [matchesName, matches] = [picomatch(nameOf(glob)), picomatch(glob)];
  const names = picomatch.scan(nameOf(glob)).isGlob
    ? [...pathsByName.keys()].filter((name) => matchesName(name))
    : [nameOf(glob)];
  return names
    .flatMap((name) => pathsByName.get(name) ?? [])
    .flatMap((path) => {
      const segments = path.split('/');
      const isProjectFile = matches(segments.slice(-depth).join('/')) && files.has(path);
      return isProjectFile ? [segments.slice(0, -depth).join('/') || ROOT] : [];
    });
}

/** A fixture may be broken on purpose, so only a likely app's manifest has to parse. */
function claimOf(detector: Detector, dir: string, survey: Survey, mustParse: boolean): ReturnType<Detector['claims']> {
  try {
    return detector.claims(dir, survey.files);
  } catch (error) {
    if (mustParse || !(error instanceof UserError)) throw error;
    return 'app';
  }
}

export async function findApps(
  survey: Survey,
  isInert: (dir: string) => boolean,
): Promise<{ found: FoundApp[]; passedOver: PassedOver[] }> {
  const candidates = DETECTORS.flatMap((detector) => {
    const dirs = new Set(detector.projectFiles.flatMap((glob) => foldersWith(glob, survey)));
    return [...dirs].map((dir) => ({ dir, detector }));
  });
  const projects = new Set(candidates.map(({ dir }) => dir));
  const ignored = await ignoredAmong(
    survey.root,
    [...projects].filter((dir) => dir !== ROOT),
  );
  const claimed: { dir: string; stack: string }[] = [];
  const doubted = new Map<string, string>();
  for (const { dir, detector } of candidates) {
    const doubt = ignored.has(dir) ? 'ignored by git' : doubtAbout(dir);
    const claim = claimOf(detector, dir, survey, !doubt && !isInert(dir));
    if (!claim) continue;
    // A workspace that is itself a fixture cannot vouch for its members.
    const isVouchedFor = claim === 'member' && !foldersAbove(dir).some((at) => projects.has(at) && doubtAbout(at));
    if (doubt && (ignored.has(dir) || !isVouchedFor)) doubted.set(dir, doubt);
    else claimed.push({ dir, stack: detector.stack });
  }
  const claims = groupBy(claimed, ({ dir }) => dir);
  return {
    found: [...claims.keys()].sort().map((dir) => ({ dir, stacks: (claims.get(dir) ?? []).map(({ stack }) => stack) })),
    passedOver: [...doubted].flatMap(([dir, why]) => (claims.has(dir) ? [] : [{ dir, why }])),
  };
}
