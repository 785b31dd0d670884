import { inDir } from '../../../runtime/model/paths.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { additionsFor } from './additions.js';
import { buildStep } from './build-step.js';
import { claim, type Language } from './claims.js';
import { importsOf } from './imports.js';
import { enforcesCatalog, openApp, type PackageApp, pathFrom } from './package.js';
import { sourceSteps } from './source-steps.js';
import { stepValues } from './step.js';
import { testStep } from './test-step.js';

const BERRY_STATE = ['.yarn/install-state.gz', '.yarn/unplugged/'];
const CATALOG_NOTE =
  'Its lint wants every version in a catalog, so we add no tools. Add any yourself, then run this again';

function installLitter({ dir, workspace, manager }: PackageApp): string[] {
  const packages = manager.isPlugAndPlay ? ['.pnp.cjs', '.pnp.loader.mjs'] : [];
  const atRoot = ['node_modules/', ...packages, ...(manager.isBerry ? BERRY_STATE : [])];
  return ['node_modules/', ...atRoot.map((path) => inDir(pathFrom(dir, workspace.dir), path))];
}

function setUp(language: Language, dir: string, context: DetectionContext): Setup {
  const app = openApp(dir, language, context);
  const { manager, workspace } = app;
  const test = testStep(app);
  const testsWithBun = test.commands.some(({ call }) => call?.tool === 'bun');
  const steps = { ...sourceSteps(app), build: buildStep(app, testsWithBun), test };
  const names = ['format', 'lint', 'build', 'test'] as const;
  const plans = names.map((name) => steps[name]);
  const runsTools = plans.flatMap(({ commands }) => commands).some(({ call }) => call?.tool !== 'node');
  const lacksTool = context.mayAddTools && test.coverage && enforcesCatalog(workspace, app.files);
  return {
    choices: [
      ...names.map((step) => ({ step, tool: steps[step].tool, why: steps[step].why })),
      { step: 'dependencies', tool: manager.name, why: manager.why },
    ],
    values: {
      ...Object.fromEntries(names.map((step) => [step, stepValues(steps[step], app)])),
      manager,
      toWorkspace: dir === workspace.dir ? undefined : pathFrom(dir, workspace.dir),
    },
    additions: app.mayAddTools
      ? additionsFor(
          app,
          plans.flatMap(({ wanted = [] }) => wanted),
        )
      : [],
    configFiles: Object.assign({}, ...plans.map(({ configFiles }) => configFiles)),
    leavesBehind: [...new Set([...installLitter(app), ...plans.flatMap(({ leavesBehind = [] }) => leavesBehind)])],
    coverage: test.coverage,
    manualGates: plans.flatMap(({ manualGates = [] }) => manualGates),
    imports: importsOf(app, runsTools),
    notes: [...new Set(plans.flatMap(({ notes = [] }) => notes)), ...(lacksTool ? [CATALOG_NOTE] : [])],
  };
}

function detectorFor(language: Language): Detector {
  return {
    stack: language,
    projectFiles: [MANIFEST],
    claims: (dir, files) => claim(language, dir, files),
    setUp: (dir, context) => setUp(language, dir, context),
  };
}

export const typescript = detectorFor('typescript');
export const javascript = detectorFor('javascript');
