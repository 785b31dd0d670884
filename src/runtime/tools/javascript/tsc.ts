import { shellQuote } from '../../model/shell-quote.js';
import { BUILDS, CHECKS_APP } from '../tool.js';
import { unquote, valuesOf, without } from './shell-words.js';
import type { BuildTool, Project, ToolContext } from './tool.js';

const SOURCE = /\.[cm]?[jt]sx?["']?$/;

/** The projects that the call compiles. Under `--build` they include those that they refer to. */
function projectsOf(args: string[], context: ToolContext): Project[] {
  const isBuild = args.some((arg) => /^(?:-b|--build)$/.test(arg));
  const named = isBuild ? without(args, /^-/).map(unquote) : valuesOf(args, /^(?:-p|--project)$/);
  const paths = new Set(named.length > 0 ? named : ['.']);
  for (const path of isBuild ? paths : []) {
    for (const reference of context.tsconfig(path).references) paths.add(reference);
  }
  return [...paths].map(context.tsconfig);
}

const FIRST_SOUND_INCREMENTAL = 5;
/** With these it is incremental already, cannot be, or would pass over files that a change affects. */
const OWN_WAYS = [
  'incremental',
  'composite',
  'tsBuildInfoFile',
  'outFile',
  'assumeChangesOnlyAffectDirectDependencies',
];
const PLAIN_FLAG = /^(?:-p|--project|--noEmit|--pretty|--skipLibCheck)$/;

/** Whether `--incremental` gives the verdict and the outputs of a whole run. */
function mayRemember(args: string[], [project]: Project[], emits: boolean): boolean {
  const isPlain = args.every((arg) => (arg[0] === '-' ? PLAIN_FLAG.test(arg) : !SOURCE.test(arg)));
  if (!project || !isPlain) return false;
  if (OWN_WAYS.some((name) => project.option(name))) return false;
  // It removes no output, and writes none again that someone else has changed.
  return !emits || (!!project.option('outDir') && !project.option('declarationDir') && !project.namesFiles);
}

export const tsc: BuildTool = {
  kind: 'build',
  name: 'tsc',
  packageName: 'typescript',
  commands: ['tsc', 'tsgo', 'vue-tsc'],
  outputs: [],
  incremental: (path, context) =>
    Number.parseInt(context.installedVersion('typescript') ?? '', 10) >= FIRST_SOUND_INCREMENTAL
      ? ['--incremental', '--tsBuildInfoFile', shellQuote(`${path}.tsbuildinfo`)]
      : [],
  oneShot: (call) => ({ ...call, options: without(call.options, /^-w$/) }),
  traits(args, context) {
    const projects = projectsOf(args, context);
    const [noEmit] = valuesOf(args, /^--noEmit$/i);
    // Given source files, it reads no tsconfig.
    const emitsUnasked = args.some((arg) => SOURCE.test(arg)) || projects.some(({ emits }) => emits);
    const emits = noEmit === undefined ? emitsUnasked : noEmit === 'false';
    const remembers = mayRemember(args, projects, emits) ? (emits ? 'outputs' : 'checks') : undefined;
    if (emits) return { ...BUILDS, isObserved: true, neverReads: 'prose', remembers };
    const named = [...valuesOf(args, /^--tsBuildInfoFile$/i), ...projects.flatMap(({ buildInfo }) => buildInfo ?? [])];
    return {
      ...CHECKS_APP,
      isObserved: true,
      neverReads: 'prose',
      remembers,
      writes: ['*.tsbuildinfo', ...named.filter((path) => !path.endsWith('.tsbuildinfo'))],
    };
  },
};
