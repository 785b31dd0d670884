import { posix } from 'node:path';
import { isInRepo, stringsAt } from '../../../runtime/stacks/manifest-values.js';
import { nativeCrates } from '../../../runtime/stacks/python.js';
import { localPackages, packageName, projectName, pyprojectIn } from '../../../runtime/stacks/python-workspace.js';
import type { PythonApp } from './app.js';

/** The app and the local packages that it uses, where their build compiles Rust. */
function nativePackages({ dir, context: { files } }: PythonApp): string[] {
  const reached = new Set([dir]);
  for (const folder of reached) for (const path of localPackages(folder, files).filter(isInRepo)) reached.add(path);
  return [...reached].filter((folder) => nativeCrates(folder, files).length > 0);
}

/** What those builds require, and the app does not install. */
function missingBuilders(app: PythonApp): string[] {
  const { files } = app.context;
  const required = nativePackages(app).flatMap((dir) => stringsAt(pyprojectIn(dir, files), 'build-system.requires'));
  return [...new Set(required)].filter((requirement) => !app.declared.has(packageName(requirement)));
}

/** An isolated build gets a new Python each time, for which Cargo compiles the bindings afresh. So its tools are added. */
export function buildersToAdd(app: PythonApp): string[] {
  return app.context.mayAddTools ? missingBuilders(app) : [];
}

/** `selection` is what the package manager is asked to install. */
export function rebuildCommand(app: PythonApp, selection: string[]): string[] | undefined {
  const folders = nativePackages(app);
  if (folders.length === 0) return;
  const hasBuilders = app.context.mayAddTools || missingBuilders(app).length === 0;
  if (app.manager === 'uv') {
    const flags = ['--reinstall-package', ...(hasBuilders ? ['--no-build-isolation-package'] : [])];
    const packages = folders.flatMap((dir) => flags.flatMap((flag) => [flag, projectName(dir, app.context.files)]));
    return ['uv', 'sync', '--quiet', '--frozen', '--inexact', ...selection, ...packages];
  }
  const packages = folders.flatMap((dir) => ['-e', `./${posix.relative(app.dir, dir)}`]);
  const isolation = hasBuilders ? ['--no-build-isolation'] : [];
  return ['python', '-m', 'pip', 'install', '--quiet', '--no-deps', ...isolation, ...packages];
}
