import { astro } from './astro.js';
import { ava } from './ava.js';
import { biome } from './biome.js';
import { bun } from './bun.js';
import { esbuild } from './esbuild.js';
import { eslint } from './eslint.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { nest } from './nest.js';
import { next } from './next.js';
import { nodeCheck } from './node-check.js';
import { nodeTest } from './node-test.js';
import { nuxt } from './nuxt.js';
import { oxfmt } from './oxfmt.js';
import { oxlint } from './oxlint.js';
import { parcel } from './parcel.js';
import { prettier } from './prettier.js';
import { publint } from './publint.js';
import { reactRouter } from './react-router.js';
import { reactScripts } from './react-scripts.js';
import { rollup } from './rollup.js';
import { standard } from './standard.js';
import { svelteCheck } from './svelte-check.js';
import type { PackageTool } from './tool.js';
import { tsc } from './tsc.js';
import { tsdown } from './tsdown.js';
import { tsup } from './tsup.js';
import { unbuild } from './unbuild.js';
import { vite } from './vite.js';
import { vitest } from './vitest.js';
import { webpack } from './webpack.js';
import { xo } from './xo.js';

/** Where a package installs several and has no script to say which it uses, the first wins. */
export const PACKAGE_TOOLS: PackageTool[] = [
  ...[prettier, eslint, biome, oxfmt, oxlint, xo, standard],
  ...[vitest, jest, mocha, ava, bun, nodeTest],
  ...[tsc, svelteCheck, nodeCheck, publint],
  ...[
    astro,
    esbuild,
    nest,
    next,
    nuxt,
    parcel,
    reactRouter,
    reactScripts,
    rollup,
    tsdown,
    tsup,
    unbuild,
    vite,
    webpack,
  ],
];

/** The package that has a program. */
export function packageOf(program: string): string {
  return PACKAGE_TOOLS.find(({ name }) => name === program)?.packageName ?? program;
}

/** What the build tools that are named in `commands`, a text in sh, write unless they are told otherwise. */
export function usualOutputs(commands: string): string[] {
  const isNamed = (command: string): boolean => new RegExp(`(?:^|[\\s"';&(/])${command}(?![\\w./-])`).test(commands);
  return PACKAGE_TOOLS.flatMap((tool) => (tool.kind === 'build' && tool.commands.some(isNamed) ? tool.outputs : []));
}
