import { inDir } from '../../../runtime/model/paths.js';
import { STEP_NAMES, type StepName } from '../../../runtime/model/traits.js';
import { finderFor } from '../../../runtime/stacks/finders/javascript.js';
import { biomeHome } from '../../../runtime/stacks/javascript-steps/biome-steps.js';
import { tsconfigHome } from '../../../runtime/stacks/javascript-steps/build-step.js';
import { declaredIn, pathFrom } from '../../../runtime/stacks/javascript-steps/package.js';
import { flagsFor, planStep } from '../../../runtime/stacks/javascript-steps/step-call.js';
import type { StepPlan } from '../../../runtime/stacks/javascript-steps/step-plan.js';
import { TSCONFIG } from '../../../runtime/stacks/javascript-tsconfig.js';
import type { Language, Wanted } from '../../../runtime/tools/javascript/tool.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { additionsFor } from './additions.js';
import { type DetectedApp, detectApp, enforcesCatalog } from './app.js';
import { biomeConfig } from './biome-config.js';
import { litterOf } from './litter.js';
import { browserGates, buildGate } from './manual-gates.js';

type Plans = Record<StepName, StepPlan>;

/** Nothing here follows the package scripts, so that editing one leaves the step scripts as they are. */
type Values = {
  /** The options of `package_script`, each after a space. */
  flags: string;
  nested: string[];
  runsBuild: boolean;
  /** What the build step runs when the app has no script for it. */
  fallback: string;
  /** The package manager, as `package_install` names it. */
  installer: string;
  standsApart: boolean;
  /** Empty at the workspace's root. */
  toWorkspace: string;
};

/** For TypeScript that has been run without one, as bun and Node allow; `strict` would fail code that works. */
const STARTER_TSCONFIG = {
  compilerOptions: {
    target: 'esnext',
    module: 'preserve',
    moduleResolution: 'bundler',
    jsx: 'preserve',
    allowImportingTsExtensions: true,
    strict: false,
    noEmit: true,
  },
};
const CATALOG_NOTE =
  'Its lint wants every version in a catalog, so we add no tools. Add any yourself, then run this again';

/** Whether the step runs this tool by our choice, and not by a script's. */
function isOurs({ scripts, tool, wanted = [] }: StepPlan, name: string): boolean {
  return !scripts && tool === name && wanted.length > 0;
}

function wantedBy(plans: Plans, app: DetectedApp): Wanted[] {
  const testsWithBun = plans.test.commands.some(({ call }) => call?.tool.name === 'bun');
  const needsBunTypes = testsWithBun && isOurs(plans.build, 'tsc') && !declaredIn(app, 'bun-types');
  return [
    ...Object.values(plans).flatMap(({ wanted = [] }) => wanted),
    ...(needsBunTypes ? [{ name: '@types/bun' }] : []),
  ];
}

function configFiles({ lint, build }: Plans, app: DetectedApp): Record<string, string> {
  const files: Record<string, string> = {};
  if (isOurs(lint, 'biome') && !biomeHome(app)) files[inDir(app.dir, 'biome.json')] = biomeConfig(app);
  if (isOurs(build, 'tsc') && !tsconfigHome(app)) {
    files[inDir(app.dir, TSCONFIG)] = `${JSON.stringify(STARTER_TSCONFIG, null, 2)}\n`;
  }
  return files;
}

function valuesFor(app: DetectedApp, runsBuild: boolean): Values {
  const { dir, manager, workspace, nested } = app;
  return {
    flags: flagsFor(app, dir)
      .map((flag) => ` ${flag}`)
      .join(''),
    nested,
    runsBuild,
    fallback: app.language === 'typescript' ? 'tsc' : 'node --check',
    installer: manager.isBerry ? 'yarn-berry' : manager.name,
    standsApart: manager.name === 'pnpm' && manager.standsApart,
    toWorkspace: dir === workspace.dir ? '' : pathFrom(dir, workspace.dir),
  };
}

function setUp(language: Language, dir: string, context: DetectionContext): Setup<Values> {
  const app = detectApp(dir, language, context);
  const manualBuild = buildGate(app);
  const plans: Plans = {
    format: planStep('format', app),
    lint: planStep('lint', app),
    build: planStep(manualBuild ? 'typecheck' : 'typecheck build', app),
    test: planStep('test', app),
  };
  const all = Object.values(plans);
  const { unmeasured } = plans.test;
  const lacksTool = context.mayAddTools && unmeasured && enforcesCatalog(app.workspace, app.files);
  return {
    choices: [
      ...STEP_NAMES.map((step) => ({ step, tool: plans[step].tool, why: plans[step].why })),
      { step: 'dependencies', tool: app.manager.name, why: app.manager.why },
    ],
    values: valuesFor(app, !manualBuild),
    library: ['javascript.sh', 'package-script'],
    additions: app.mayAddTools ? additionsFor(app, wantedBy(plans, app)) : [],
    configFiles: configFiles(plans, app),
    leavesBehind: litterOf(app, all, plans.build),
    coverage: unmeasured ? { bar: 'off', why: unmeasured } : undefined,
    manualGates: [...(manualBuild ? [manualBuild] : []), ...browserGates(app)],
    notes: [...new Set(all.flatMap(({ notes = [] }) => notes)), ...(lacksTool ? [CATALOG_NOTE] : [])],
  };
}

function detectorFor(language: Language): Detector {
  return { ...finderFor(language), setUp: (dir, context) => setUp(language, dir, context) };
}

export const typescript = detectorFor('typescript');
export const javascript = detectorFor('javascript');
