import { posix } from 'node:path';
import { STATE_DIR } from '../../../runtime/model/layout.js';
import { inDir } from '../../../runtime/model/paths.js';
import { pathFrom } from '../../../runtime/stacks/javascript-steps/package.js';
import type { StepPlan } from '../../../runtime/stacks/javascript-steps/step-plan.js';
import { contextOf } from '../../../runtime/stacks/javascript-steps/tool-context.js';
import { compilerOption, compilerPath, TSCONFIG, tsconfigChain } from '../../../runtime/stacks/javascript-tsconfig.js';
import { usualOutputs } from '../../../runtime/tools/javascript/index.js';
import { isSourceCall, isTestCall } from '../../../runtime/tools/javascript/tool.js';
import type { DetectedApp } from './app.js';

const BERRY_STATE = ['.yarn/install-state.gz', '.yarn/unplugged/'];

function installLitter({ dir, workspace, manager }: DetectedApp): string[] {
  const packages = manager.isPlugAndPlay ? ['.pnp.cjs', '.pnp.loader.mjs'] : [];
  const atRoot = ['node_modules/', ...packages, ...(manager.isBerry ? BERRY_STATE : [])];
  return ['node_modules/', ...atRoot.map((path) => inDir(pathFrom(dir, workspace.dir), path))];
}

function buildLitter({ commands }: StepPlan, app: DetectedApp): string[] {
  const text = commands.map((command) => command.text).join('\n');
  const chain = tsconfigChain(inDir(app.dir, TSCONFIG), app.files, app.workspace.packages);
  const outDir = /\btsc\b(?!.*--noEmit)/.test(text) ? compilerPath(chain, 'outDir') : undefined;
  const folders = [
    ...usualOutputs(text),
    /--out-?dir[= ]([\w./-]+)/i.exec(text)?.[1],
    /\bdist\b/.exec(text)?.[0],
    outDir && pathFrom(app.dir, outDir),
  ];
  const isIncremental = compilerOption(chain, 'incremental') || compilerOption(chain, 'composite');
  return [
    ...folders.flatMap((path) =>
      path && !path.startsWith('..') && !app.holds(path) ? [`/${posix.join(path, '.')}`] : [],
    ),
    ...(/\btsc\b/.test(text) && (isIncremental || / (?:-b|--build)\b/.test(text)) ? ['*.tsbuildinfo'] : []),
  ];
}

function toolLitter({ commands, runsIn }: StepPlan, app: DetectedApp): string[] {
  const context = contextOf(runsIn ?? app);
  return commands.flatMap(({ call, listsFiles }) => {
    if (isTestCall(call)) return call.tool.reports(call, context);
    if (!isSourceCall(call) || listsFiles) return [];
    const caches = call.tool.traits(call.options, context)?.writes ?? [];
    // The state folder ignores itself, but Prettier and ESLint read only the .gitignore at the root.
    return [...caches.filter((path) => !path.includes('node_modules/')), `${pathFrom(app.dir, STATE_DIR)}/`];
  });
}

/** Gitignore patterns, relative to the app, for what its install and its steps leave behind. */
export function litterOf(app: DetectedApp, plans: StepPlan[], builds: StepPlan[]): string[] {
  return [
    ...new Set([
      ...installLitter(app),
      ...builds.flatMap((plan) => buildLitter(plan, app)),
      ...plans.flatMap((plan) => toolLitter(plan, app)),
    ]),
  ];
}
