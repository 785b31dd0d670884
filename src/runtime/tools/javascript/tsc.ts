import { BUILDS, CHECKS_APP } from '../tool.js';
import { unquote, valuesOf, without } from './shell-words.js';
import type { BuildTool, ToolContext } from './tool.js';

/** The projects that the call compiles. Under `--build` they include those that they refer to. */
function projectsOf(args: string[], context: ToolContext): ReturnType<ToolContext['tsconfig']>[] {
  const isBuild = args.some((arg) => /^(?:-b|--build)$/.test(arg));
  const named = isBuild ? without(args, /^-/).map(unquote) : valuesOf(args, /^(?:-p|--project)$/);
  const paths = new Set(named.length > 0 ? named : ['.']);
  for (const path of isBuild ? paths : []) {
    for (const reference of context.tsconfig(path).references) paths.add(reference);
  }
  return [...paths].map(context.tsconfig);
}

export const tsc: BuildTool = {
  kind: 'build',
  name: 'tsc',
  packageName: 'typescript',
  commands: ['tsc', 'tsgo', 'vue-tsc'],
  outputs: [],
  oneShot: (call) => ({ ...call, options: without(call.options, /^-w$/) }),
  traits(args, context) {
    const projects = projectsOf(args, context);
    const [noEmit] = valuesOf(args, /^--noEmit$/i);
    // Given source files, it reads no tsconfig.
    const emitsUnasked = args.some((arg) => /\.[cm]?[jt]sx?["']?$/.test(arg)) || projects.some(({ emits }) => emits);
    if (noEmit === undefined ? emitsUnasked : noEmit === 'false') return { ...BUILDS, isObserved: true };
    const named = [...valuesOf(args, /^--tsBuildInfoFile$/i), ...projects.flatMap(({ buildInfo }) => buildInfo ?? [])];
    return {
      ...CHECKS_APP,
      isObserved: true,
      writes: ['*.tsbuildinfo', ...named.filter((path) => !path.endsWith('.tsbuildinfo'))],
    };
  },
};
