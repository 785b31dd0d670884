import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../runtime/model/user-error.js';
import { declaredIn, foldersInReach, type Package } from '../runtime/stacks/javascript-steps/package.js';
import { fieldsOf, manifestIn } from '../runtime/stacks/javascript-workspace.js';
import { PACKAGE_TOOLS, packageOf } from '../runtime/tools/javascript/index.js';

function moduleFolders(pkg: Package, root: string): string[] {
  return pkg.manager.isPlugAndPlay ? [] : foldersInReach(pkg).map((dir) => join(root, dir, 'node_modules'));
}

function nativeFolders(modules: string[]): string[] {
  return PACKAGE_TOOLS.flatMap(({ name, nativeFolder }) => {
    const installed = nativeFolder && modules.map((at) => join(at, packageOf(name))).find(existsSync);
    if (!installed) return [];
    const home = realpathSync(installed);
    const folder = nativeFolder({
      isMusl: existsSync('/etc/alpine-release'),
      sizeOf: (path) => statSync(join(home, path), { throwIfNoEntry: false })?.size,
    });
    return folder && existsSync(join(home, folder, name)) ? [join(home, folder)] : [];
  });
}

/** The folders that go before PATH. */
export function programFolders(pkg: Package, root: string): string[] {
  const modules = moduleFolders(pkg, root);
  return [...nativeFolders(modules), ...modules.map((folder) => join(folder, '.bin')).filter(existsSync)];
}

export function isLocal(program: string, pkg: Package): boolean {
  return program !== 'node' && program !== pkg.manager.name && declaredIn(pkg, packageOf(program)) !== undefined;
}

/** Without this check the step would run a global copy of a program, or load packages from a checkout further up. */
export function requireInstalled(programs: string[], pkg: Package, app: Package, root: string): void {
  const modules = moduleFolders(pkg, root);
  if (modules.length === 0) return;
  const isInstalled = (program: string): boolean => modules.some((at) => existsSync(join(at, '.bin', program)));
  const missing = programs.find((program) => isLocal(program, pkg) && !isInstalled(program));
  if (missing) throw new UserError(`${missing} is not installed in this checkout. Run bin/dependencies`, 127);
  const hasPackages = Object.keys(fieldsOf(manifestIn(app.dir, app.files).dependencies)).length > 0;
  if (hasPackages && !modules.some(existsSync)) {
    throw new UserError('This checkout has no node_modules. Run bin/dependencies', 1);
  }
}

/** What starts a program under Plug'n'Play. */
export function launcherOf(program: string, pkg: Package): string[] {
  if (!pkg.manager.isPlugAndPlay || program === 'yarn') return [];
  const home = declaredIn(pkg, packageOf(program));
  return home && home !== pkg.dir ? ['yarn', 'run', '--top-level', '--binaries-only'] : ['yarn', 'exec'];
}
