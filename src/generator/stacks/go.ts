import { inDir } from '../../runtime/model/paths.js';
import { goFinder } from '../../runtime/stacks/finders/go.js';
import { GO_MOD, goWorkspace } from '../../runtime/stacks/go.js';
import { goBuild, goTest, goVet } from '../../runtime/tools/go/go.js';
import { gofmt } from '../../runtime/tools/go/gofmt.js';
import type { DetectionContext, Detector, Setup } from './detector.js';
import { embeddedFiles } from './embedded-files.js';

const TOOLS = { format: gofmt, lint: goVet, build: goBuild, test: goTest };

/** What `//go:embed` lines name, up to the first wildcard. */
function embeddedIn(text: string): string[] {
  const patterns = [...text.matchAll(/^\/\/go:embed (.*)/gm)].flatMap(([, line = '']) => line.match(/[^\s"`]+/g) ?? []);
  return patterns.map((pattern) => pattern.replace(/^all:|\/?[^/]*[*?[].*/g, ''));
}

/** Nested apps in another language that hold packages of this module. */
function packagesInNestedApps(dir: string, { nestedIn, filesOf }: DetectionContext): string[] {
  const folders = nestedIn(dir).map((nested) => inDir(dir, nested));
  return folders.filter((at) => !filesOf(at).includes(GO_MOD) && filesOf(at).some((path) => path.endsWith('.go')));
}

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
    imports: [...embeddedFiles(dir, '.go', context, embeddedIn), ...packagesInNestedApps(dir, context)],
    manualGates: golangci ? [{ name: 'golangci-lint', run: 'golangci-lint run', why: `the app has ${golangci}` }] : [],
  };
}

export const go: Detector = { ...goFinder, setUp };
