import { ROOT } from '../../runtime/model/paths.js';
import { UserError } from '../../runtime/model/user-error.js';
import { adoptChecks } from '../checks/adopt.js';
import type { Adoption } from '../checks/fate.js';
import type { OwnCheck } from '../checks/own-check.js';
import { turboSettings } from '../checks/turbo-settings.js';
import { type AppMap, mapApps } from '../detect/app-map.js';
import { chooseCoverage } from '../detect/coverage-bar.js';
import { type FoundApp, findApps, type PassedOver } from '../detect/find-apps.js';
import { findInertPaths } from '../detect/inert-paths.js';
import type { Survey } from '../detect/survey.js';
import { entryAt } from '../disk.js';
import type { Options } from '../options.js';
import type { Setup } from '../stacks/detector.js';
import { calledBuild } from '../stacks/generic/called-build.js';
import { DETECTORS } from '../stacks/index.js';
import { packagesIn } from '../stacks/published-packages.js';
import type { PlannedApp } from './plan.js';
import { literalPattern } from './rule-files.js';
import { chooseScriptFolder } from './script-folder.js';
import { coveredBy, type StoredManifest } from './stored-manifest.js';

interface AppPlans {
  apps: PlannedApp[];
  passedOver: PassedOver[];
  adoption: Adoption;
  ownChecks: OwnCheck[];
  /** The patterns to add to `inert:`. */
  inert: string[];
  notes: string[];
}

function noApps(root: string, passedOver: PassedOver[]): UserError {
  const projectFiles = [...new Set(DETECTORS.flatMap((detector) => detector.projectFiles))].join(', ');
  const [first] = passedOver;
  return new UserError(
    first
      ? `found no apps in ${root}: ${first.dir} seems to be ${first.why}. ${first.advice ?? 'To use it, list it under apps: in snuff.yaml'}`
      : `found no apps in ${root}. Add a project file (${projectFiles}), or declare gates: in snuff.yaml`,
  );
}

function setUp({ dir, stacks }: FoundApp, map: AppMap): Map<string, Setup> {
  const detectors = stacks.flatMap((name) => DETECTORS.filter(({ stack }) => stack === name));
  return new Map(detectors.map((detector) => [detector.stack, detector.setUp(dir, map)]));
}

export async function planApps(
  survey: Survey,
  stored: StoredManifest | undefined,
  options: Options,
): Promise<AppPlans> {
  const listed = stored?.apps ?? new Map<string, never>();
  const declined = options.declined
    .filter((dir) => dir !== ROOT)
    .map((dir) => `/${literalPattern(dir)}/`)
    .filter((pattern) => !stored?.inert.includes(pattern));
  const isInert = coveredBy([...(stored?.inert ?? []), ...declined]);
  const { found, passedOver } = await findApps(survey, isInert);

  const unlisted = found.filter(({ dir }) => !listed.has(dir));
  const isWanted = ({ dir }: FoundApp) => !options.declined.includes(dir) && !isInert(dir);
  const absent = [...listed.keys()].filter((dir) => entryAt(survey.root, dir)?.kind !== 'folder');
  const wanted = [
    ...[...listed].map(([dir, { stacks }]) => ({ dir, stacks })).filter(({ dir }) => !absent.includes(dir)),
    ...unlisted.filter(isWanted),
  ];
  const dirs = new Set(wanted.map(({ dir }) => dir));
  const setAside = unlisted.filter((app) => !isWanted(app)).map(({ dir }) => dir);
  const map = mapApps(survey, wanted, setAside, options.mayAddTools && stored?.newTools !== false);

  const apps = wanted.map(({ dir, stacks }): PlannedApp => {
    const entry = listed.get(dir);
    const app = { dir, stacks: entry ? stacks : stacks.map((stack) => calledBuild(stack, dir, map)) };
    const setups = setUp(app, map);
    const packages = packagesIn(app.dir, map.filesOf(app.dir), survey.files);
    const avoidsBin = dirs.has(`${app.dir}/bin`) || packages.some(({ exposesBin }) => exposesBin);
    const choosesBar = !entry || options.coverage !== undefined;
    const coverage = choosesBar ? chooseCoverage(app.dir, setups, map, options.coverage) : undefined;
    // Unless --coverage asks for it, a choice is `off` only where the app cannot be measured.
    const takesDefault =
      stored?.defaultCoverage !== undefined && options.coverage === undefined && coverage?.bar !== 'off';
    return {
      ...app,
      isNew: !entry,
      scripts: chooseScriptFolder(survey.root, app.dir, avoidsBin),
      setups,
      packages,
      coverage: takesDefault ? undefined : coverage,
      fromTurbo: entry ? {} : turboSettings(app.dir, survey.files),
    };
  });
  const otherProjects = [
    ...setAside,
    ...passedOver.filter(({ dir, keepsChecks }) => !keepsChecks && !dirs.has(dir)).map(({ dir }) => dir),
  ];
  const adoption = adoptChecks({ apps, map, survey, stored, setAside: otherProjects });
  if (found.length === 0 && !stored && adoption.gates.length === 0) throw noApps(survey.root, passedOver);
  const isFirstList = listed.size === 0 && !stored?.inert.length;
  return {
    apps,
    adoption,
    ownChecks: map.inventory.checks,
    passedOver: passedOver.filter(({ dir }) => !listed.has(dir) && !isInert(dir)),
    inert: [...(isFirstList ? await findInertPaths(survey, [...dirs], map) : []), ...declined],
    notes: absent.map(
      (dir) => `${dir} is listed in ${stored?.path} but is not a folder here. If it is gone, remove it from apps:`,
    ),
  };
}
