import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../runtime/process/find-program.js';
import type { Package } from '../runtime/stacks/javascript-steps/package.js';
import { MANIFEST, manifestIn } from '../runtime/stacks/javascript-workspace.js';

const EXPORTED_FIELDS = ['name', 'version', 'config', 'engines', 'bin'];

function flatten(name: string, value: unknown): [string, string][] {
  if (typeof value !== 'object') return [[name.replace(/\W/g, '_'), String(value)]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => flatten(`${name}_${key}`, inner));
}

/** Tools start this with Node when it is a script. A version manager's shim has to keep its name. */
function managerPath(name: string, folder: string): string | undefined {
  const found = findProgram(name, folder);
  const real = found && realpathSync(found);
  return real && /\.[cm]?js$/.test(real) ? real : found;
}

/** The variables that the package manager would have set for a script, since we start its tools without it. */
export function managerVariables(pkg: Package, script: string, root: string): [string, string][] {
  const { dir, files, manager, workspaceRoot = dir } = pkg;
  const folder = join(root, dir);
  const manifest = manifestIn(dir, files);
  const exportsAll = manager.name === 'yarn' && !manager.isBerry;
  const fields = Object.entries(manifest).filter(([field]) => exportsAll || EXPORTED_FIELDS.includes(field));
  const version = /@([\d.]+)/.exec(String(manifestIn(workspaceRoot, files).packageManager))?.[1] ?? '?';
  return [
    ...flatten('npm_package', Object.fromEntries(fields)),
    ...Object.entries({
      npm_package_json: join(folder, MANIFEST),
      npm_lifecycle_event: script,
      npm_lifecycle_script: pkg.scripts[script] ?? '',
      npm_config_user_agent: `${manager.name}/${version} node/${process.version} ${process.platform} ${process.arch}`,
      npm_execpath: managerPath(manager.name, folder) ?? '',
      npm_node_execpath: process.execPath,
      INIT_CWD: folder,
    }),
  ];
}
