import { foldersAbove, inDir, relativeTo } from '../../model/paths.js';
import { BIOME, BIOME_CONFIGS } from '../../tools/javascript/biome.js';
import { dependenciesIn } from '../javascript-workspace.js';
import { declaredIn, type PackageApp } from './package.js';
import { directCommand } from './script-commands.js';
import type { StepPlan } from './step-plan.js';

/** The folder of the Biome configuration that applies to the app. */
export function biomeHome({ dir, files }: PackageApp): string | undefined {
  const configIn = (at: string): string[] => BIOME_CONFIGS.flatMap((name) => files.text(inDir(at, name)) ?? []);
  const home = [dir, ...foldersAbove(dir)].find((at) => configIn(at).length > 0);
  if (home === undefined || home === dir) return home;
  const shutsAppOut = configIn(home).some((config) => config.includes(JSON.stringify(`!!${relativeTo(home, dir)}`)));
  return shutsAppOut ? undefined : home;
}

export function hasBiome(app: PackageApp): boolean {
  return declaredIn(app, BIOME.name) !== undefined;
}

/** Biome, for an app with no script that runs it. With no `home`, the generator writes its configuration. */
export function biomeSteps(
  app: PackageApp,
  home: string | undefined,
  canFormat: boolean,
): Record<'format' | 'lint', StepPlan> {
  const range = home && dependenciesIn(home, app.files)[BIOME.name];
  const plan = (options: string[]): StepPlan => ({
    tool: 'biome',
    why: home ? 'it is configured' : 'it has no formatter or linter; set up in the style of its code',
    commands: [{ ...directCommand(['biome', 'check', ...options], app, app), takesPaths: true, listsFiles: true }],
    wanted: [typeof range === 'string' ? { ...BIOME, range } : BIOME],
  });
  return {
    format: plan(['--write', '--linter-enabled=false']),
    lint: {
      ...plan(['--error-on-warnings', ...(canFormat && !app.isGradual ? [] : ['--formatter-enabled=false'])]),
      hasOurRules: true,
    },
  };
}
