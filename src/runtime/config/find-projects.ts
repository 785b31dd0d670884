import picomatch from 'picomatch';
import { isWithin, nameOf, ROOT } from '../model/paths.js';
import { unlessBroken } from '../model/user-error.js';
import { isHelper, isStub, standsAlone } from '../stacks/finders/evidence.js';
import { type Claim, type Finder, PART } from '../stacks/finders/finder.js';
import { FINDERS } from '../stacks/finders/index.js';
import { stacksNamed } from '../stacks/index.js';
import type { RepoFiles } from '../stacks/stack.js';
import { doubtAbout, mayBeMisjudged } from './not-apps.js';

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

/** Those of the `members` that the apps depend on, near or far. An app's own fixtures count as its files anyway. */
function neededBy(apps: Candidate[], members: Candidate[], files: RepoFiles): Candidate[] {
  const all = new Set(members.length > 0 ? apps : []);
  for (const { dir, finder } of all) {
    const needs: string[] = unlessBroken(
      () => stacksNamed([finder.stack]).flatMap((stack) => stack.describe(dir, files).dependsOn),
      [],
    );
    for (const member of members) {
      if (needs.includes(member.dir) && (dir === ROOT || !isWithin(member.dir, dir))) all.add(member);
    }
  }
  return members.filter((member) => all.has(member));
}

interface ClaimOptions {
  /** Whether a manifest there that does not parse is an error. */
  mustParse?(dir: string): boolean;
  ignored?: { has(dir: string): boolean };
  /** The folders that are apps already. They are left out of the answer. */
  listed?: { has(dir: string): boolean };
}

/** The candidates that are apps, and for each folder that only looks like one, the reason to doubt it. */
export function claimProjects(
  candidates: Candidate[],
  files: RepoFiles,
  { mustParse, ignored, listed }: ClaimOptions,
): { claimed: Candidate[]; doubted: Map<string, string> } {
  const apps = candidates.filter(({ dir }) => listed?.has(dir));
  const members: Candidate[] = [];
  const doubted = new Map<string, string>();
  for (const candidate of candidates.filter(({ dir }) => !listed?.has(dir))) {
    const { dir, file, finder } = candidate;
    const isIgnored = ignored?.has(dir);
    const doubt = isIgnored ? 'ignored by git' : doubtAbout(dir);
    const read = (): Claim => finder.claims(dir, files);
    // A fixture may be broken on purpose, so only a likely app's manifest has to parse.
    const claim = !doubt && mustParse?.(dir) ? read() : unlessBroken(read, 'app');
    if (!claim) continue;
    const isMember = claim === 'member' && !isIgnored;
    const says = (evidence: typeof isStub): boolean => unlessBroken(() => evidence(dir, file, files), false);
    const isPart = !isMember && (says(isStub) || says(isHelper));
    const why = doubt ?? (typeof claim === 'object' ? claim.doubt : isPart && PART.doubt);
    if (!why || (isMember && mayBeMisjudged(dir) && says(standsAlone))) apps.push(candidate);
    else {
      doubted.set(dir, why);
      if (isMember) members.push(candidate);
    }
  }
  const isApp = new Set([...apps, ...neededBy(apps, members, files)]);
  return { claimed: candidates.filter((one) => isApp.has(one) && !listed?.has(one.dir)), doubted };
}
