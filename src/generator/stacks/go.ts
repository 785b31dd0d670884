import { goFinder } from '../../runtime/stacks/finders/go.js';
import { goWorkspace } from '../../runtime/stacks/go.js';
import { goBuild, goTest, goVet } from '../../runtime/tools/go/go.js';
import { gofmt } from '../../runtime/tools/go/gofmt.js';
import type { DetectionContext, Detector, Setup } from './detector.js';

const TOOLS = { format: gofmt, lint: goVet, build: goBuild, test: goTest };

function setUp(dir: string, context: DetectionContext): Setup<{ nested: string[]; inWorkspace: boolean }> {
  const paths = context.filesOf(dir);
  const steps = Object.keys(TOOLS) as (keyof typeof TOOLS)[];
  const golangci = paths.find((path) => path.startsWith('.golangci.'));
  return {
    choices: steps.map((step) => ({ step, tool: TOOLS[step].name, why: 'it comes with Go' })),
    values: {
      nested: context.nestedIn(dir),
      inWorkspace: goWorkspace(dir, context.files) !== undefined,
    },
    library: ['go.sh'],
    manualGates: golangci ? [{ name: 'golangci-lint', run: 'golangci-lint run', why: `the app has ${golangci}` }] : [],
  };
}

export const go: Detector = { ...goFinder, setUp };
