import { inDir } from '../../../runtime/model/paths.js';
import { STEP_NAMES, type StepName } from '../../../runtime/model/traits.js';
import { finderFor } from '../../../runtime/stacks/finders/javascript.js';
import { biomeHome } from '../../../runtime/stacks/javascript-steps/biome-steps.js';
import { tsconfigHome } from '../../../runtime/stacks/javascript-steps/build-step.js';
import { declaredIn, pathFrom } from '../../../runtime/stacks/javascript-steps/package.js';
import type { StepPlan } from '../../../runtime/stacks/javascript-steps/step-plan.js';
import { javascriptTests } from '../../../runtime/stacks/javascript-tests.js';
import { TSCONFIG } from '../../../runtime/stacks/javascript-tsconfig.js';
import type { Language, Wanted } from '../../../runtime/tools/javascript/tool.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { additionsFor } from './additions.js';
import { type DetectedApp, detectApp, enforcesCatalog } from './app.js';
import { biomeConfig } from './biome-config.js';
import { chooseLines } from './choose-lines.js';
import { claimsOf } from './claims.js';
import { litterOf } from './litter.js';
import { browserGates, buildGate, leftOutGates } from './manual-gates.js';
import { type RootGate, rootGates } from './root-gates.js';
import { choiceFor, scriptLines } from './step-text.js';

/** A step that runs the scripts with the usual names does not follow their text, so editing one leaves it as it is. */
type Values = Record<StepName, string[]> & {
  nested: string[];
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

/** Whether a step runs this tool by our choice, and not by a script's. */
function isOurs(plans: StepPlan[], name: string): boolean {
  return plans.some(({ scripts, tool, wanted = [] }) => !scripts && tool === name && wanted.length > 0);
}

function wantedBy(plans: StepPlan[], app: DetectedApp): Wanted[] {
  const testsWithBun = plans.some(({ commands }) => commands.some(({ call }) => call?.tool.name === 'bun'));
  const needsBunTypes = testsWithBun && isOurs(plans, 'tsc') && !declaredIn(app, 'bun-types');
  return [...plans.flatMap(({ wanted = [] }) => wanted), ...(needsBunTypes ? [{ name: '@types/bun' }] : [])];
}

function configFiles(plans: StepPlan[], app: DetectedApp): Record<string, string> {
  const files: Record<string, string> = {};
  if (isOurs(plans, 'biome') && !biomeHome(app)) files[inDir(app.dir, 'biome.json')] = biomeConfig(app);
  if (isOurs(plans, 'tsc') && !tsconfigHome(app)) {
    files[inDir(app.dir, TSCONFIG)] = `${JSON.stringify(STARTER_TSCONFIG, null, 2)}\n`;
  }
  return files;
}

function valuesFor(app: DetectedApp, textOf: (step: StepName) => string[]): Values {
  const { dir, manager, workspace, nested } = app;
  return {
    format: textOf('format'),
    lint: textOf('lint'),
    build: textOf('build'),
    test: textOf('test'),
    nested,
    installer: manager.isBerry ? 'yarn-berry' : manager.name,
    standsApart: manager.name === 'pnpm' && manager.standsApart,
    toWorkspace: dir === workspace.dir ? '' : pathFrom(dir, workspace.dir),
  };
}

/** Why the app's coverage cannot be measured. */
function whyUnmeasured(tests: StepPlan[], gates: RootGate[], app: DetectedApp): string | undefined {
  if (gates.some(({ hasTests }) => hasTests) && !app.ownFiles().some(javascriptTests.isTest)) {
    return "its tests are the workspace root's, which a gate runs";
  }
  return tests.every(({ unmeasured }) => unmeasured) ? (tests[0]?.unmeasured ?? 'it runs no tests') : undefined;
}

function setUp(language: Language, dir: string, context: DetectionContext): Setup<Values> {
  const app = detectApp(dir, language, context);
  const manualBuild = buildGate(app);
  const steps = chooseLines(app, !manualBuild);
  const { lines, leftOut } = steps;
  const plans = lines.map(({ plan }) => plan);
  const plansOf = (name: StepName): StepPlan[] => lines.filter(({ step }) => step === name).map(({ plan }) => plan);
  const gates = rootGates(lines, app, context);
  const unmeasured = whyUnmeasured(plansOf('test'), gates, app);
  const lacksTool =
    context.mayAddTools && /needs? \S+ to measure/.test(`${unmeasured}`) && enforcesCatalog(app.workspace, app.files);
  return {
    choices: [
      ...STEP_NAMES.map((step) => choiceFor(step, steps)),
      { step: 'dependencies', tool: app.manager.name, why: app.manager.why },
    ],
    values: valuesFor(app, (step) => scriptLines(step, steps, app)),
    library: ['javascript.sh', 'package-script', 'observer'],
    additions: app.mayAddTools ? additionsFor(app, wantedBy(plans, app)) : [],
    configFiles: configFiles(plans, app),
    leavesBehind: litterOf(app, plans, plansOf('build')),
    coverage: unmeasured ? { bar: 'off', why: unmeasured } : undefined,
    manualGates: [...(manualBuild ? [manualBuild] : []), ...leftOutGates(leftOut, app), ...browserGates(app)],
    gates,
    ...claimsOf(lines, app, context),
    notes: lacksTool ? [CATALOG_NOTE] : [],
  };
}

function detectorFor(language: Language): Detector {
  return { ...finderFor(language), setUp: (dir, context) => setUp(language, dir, context) };
}

export const typescript = detectorFor('typescript');
export const javascript = detectorFor('javascript');
