import { posix } from 'node:path';
import { fieldsOf, MANIFEST, manifestIn, workspaceOf } from '../../../runtime/stacks/javascript-workspace.js';
import type { DetectionContext, Detector, Setup } from '../detector.js';
import { claim, type Language } from './claims.js';

function setUp(dir: string, { files }: DetectionContext): Setup {
  const workspace = workspaceOf(dir, files);
  const manager = workspace.manager ?? 'npm';
  const scripts = fieldsOf(manifestIn(dir, files).scripts);
  const steps = (['format', 'lint', 'build', 'test'] as const).filter((step) => step in scripts);
  return {
    choices: steps.map((step) => ({ step, tool: `${manager} run ${step}`, why: 'its package script' })),
    values: {
      manager,
      workspace: posix.relative(`/${dir}`, `/${workspace.dir}`) || '.',
      ...Object.fromEntries(steps.map((step) => [step, true])),
    },
    leavesBehind: ['node_modules/'],
  };
}

function detectorFor(language: Language): Detector {
  return { stack: language, projectFiles: [MANIFEST], claims: (dir, files) => claim(language, dir, files), setUp };
}

export const typescript = detectorFor('typescript');
export const javascript = detectorFor('javascript');
