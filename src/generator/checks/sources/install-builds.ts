import { inDir } from '../../../runtime/model/paths.js';
import { unlessBroken } from '../../../runtime/model/user-error.js';
import { LIFECYCLE } from '../../../runtime/stacks/javascript-install.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import type { Survey } from '../../detect/survey.js';
import { leavesOf } from '../call.js';
import { follow } from '../follow.js';
import type { Entry } from '../own-check.js';
import { scriptCommand, scriptsIn } from '../tasks/package-scripts.js';

/** The folders whose `build` script is run by a lifecycle script of the package in `dir`. */
function builtByInstallOf(dir: string, survey: Survey): string[] {
  const scripts = scriptsIn(dir, survey.files);
  return LIFECYCLE.filter((name) => name in scripts).flatMap((name) => {
    if (scripts[name] === scripts.build) return dir;
    const run = scriptCommand(dir, name, survey.files);
    return follow({ source: '', trigger: 'install', name, cwd: dir, run }, survey)
      .flatMap(leavesOf)
      .flatMap(({ command }) => command.via)
      .flatMap((call) => (call.runner === 'script' && call.name === 'build' ? call.dir : []));
  });
}

/** CI installs, so it fails on a build that `postinstall` or `prepare` runs, though no workflow names that build. */
export function withInstallBuilds(tasks: Entry[], folders: string[], survey: Survey): Entry[] {
  const built = new Set(folders.flatMap((dir) => unlessBroken(() => builtByInstallOf(dir, survey)) ?? []));
  return tasks.map((task) =>
    task.name === 'build' && built.has(task.cwd) && task.source === inDir(task.cwd, MANIFEST)
      ? { ...task, trigger: 'install' }
      : task,
  );
}
