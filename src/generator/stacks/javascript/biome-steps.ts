import { foldersAbove, inDir, relativeTo } from '../../../runtime/model/paths.js';
import { dependenciesIn, type Workspace } from '../../../runtime/stacks/javascript-workspace.js';
import { BIOME, type Wanted } from './additions.js';
import { biomeConfig } from './biome-config.js';
import { folderPattern, onFiles } from './file-patterns.js';
import type { PackageApp } from './package.js';
import { directCommand } from './script-commands.js';
import { BIOME_CONFIGS, isConfiguredIn } from './source-tools.js';
import { type StepPlan, spell } from './step.js';

/** The folder of the Biome configuration that applies to the app. */
export function biomeHome(app: PackageApp): string | undefined {
  const home = [app.dir, ...foldersAbove(app.dir)].find((dir) => isConfiguredIn(dir, 'biome', app));
  if (home === undefined || home === app.dir) return home;
  const config = BIOME_CONFIGS.map((name) => app.files.text(inDir(home, name))).join();
  return config.includes(JSON.stringify(`!!${relativeTo(home, app.dir)}`)) ? undefined : home;
}

const toolsInWorkspace = new WeakMap<Workspace, boolean>();

function sitsBesideOtherTools({ dir, workspace, files }: PackageApp): boolean {
  const hasTools = (member: string): boolean =>
    ['prettier', 'eslint'].some((tool) => tool in dependenciesIn(member, files));
  const found = toolsInWorkspace.get(workspace) ?? [...workspace.members].some(hasTools);
  toolsInWorkspace.set(workspace, found);
  return found && !hasTools(dir) && !(BIOME.name in dependenciesIn(dir, files));
}

export function biomeSteps(
  app: PackageApp,
  home: string | undefined,
  canFormat: boolean,
): Record<'format' | 'lint', StepPlan> {
  const scope = { keep: ['*'], skip: app.nested.map(folderPattern) };
  const range = home && dependenciesIn(home, app.files)[BIOME.name];
  const wanted: Wanted[] = [typeof range === 'string' ? { ...BIOME, range } : BIOME];
  const plan = (options: string[]): StepPlan => {
    const words = ['biome', 'check', ...options, '--no-errors-on-unmatched', '--files-ignore-unknown=true'];
    return {
      tool: 'biome',
      why: home ? 'it is configured' : 'it has no formatter or linter; set up in the style of its code',
      whole: [onFiles(scope, spell(words, app))],
      commands: [directCommand(words, app, app)],
      wanted,
      configFiles: home ? {} : { [inDir(app.dir, 'biome.json')]: biomeConfig(app) },
    };
  };
  const format = plan(['--write', '--linter-enabled=false']);
  const gradual = {
    ...format,
    why: 'it has no formatter; only on files that change, as the workspace has tools of its own',
    whole: ["echo 'Files are formatted as they change. To format them all, name the folder.'"],
    paths: format.whole,
  };
  const isGradual = (home ?? app.dir) === app.dir && sitsBesideOtherTools(app);
  return {
    format: isGradual ? gradual : format,
    lint: plan(['--error-on-warnings', ...(canFormat && !isGradual ? [] : ['--formatter-enabled=false'])]),
  };
}
