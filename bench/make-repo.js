import { execFileSync } from 'node:child_process';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const SIZES = { S: { apps: 3, files: 100 }, M: { apps: 20, files: 500 }, L: { apps: 100, files: 1000 } };

// Git reads every file whose mtime is as new as the index, which a repo that people work in does not have many of.
const LONG_AGO = new Date('2024-01-01');
const FILES_PER_FOLDER = 20;
const INSTALLED_FILES = 50;

export const appDir = (app) => `apps/app${`${app}`.padStart(3, '0')}`;
export const sourcePath = (app, file) => `${appDir(app)}/src/d${Math.floor(file / FILES_PER_FOLDER)}/f${file}.ts`;

export function put(root, path, content, mode) {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`, { mode });
  utimesSync(file, LONG_AGO, LONG_AGO);
}

export function git(root, ...args) {
  const settings = ['user.name=Bench', 'user.email=bench@example.invalid', 'gc.auto=0', 'core.compression=1'];
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: root,
    stdio: 'pipe',
    maxBuffer: 2 ** 30,
  });
}

/** An npm workspace of `apps` packages with `files` sources of 1 to 8 KB each. With `chain`, each depends on the one before. */
export function makeRepo(root, { apps, files, chain = false, packageFields, decorate }) {
  const packages = { '': { name: 'root', workspaces: ['apps/*'] } };
  for (let app = 0; app < apps; app++) {
    const nameOf = (index) => appDir(index).slice('apps/'.length);
    const dependencies = chain && app > 0 ? { [nameOf(app - 1)]: '*' } : undefined;
    put(root, `${appDir(app)}/package.json`, {
      name: nameOf(app),
      version: '1.0.0',
      private: true,
      dependencies,
      ...packageFields,
    });
    packages[appDir(app)] = { version: '1.0.0', dependencies };
    packages[`node_modules/${nameOf(app)}`] = { resolved: appDir(app), link: true };
    for (let file = 0; file < files; file++) {
      const lines = 30 + ((app * 31 + file * 97) % 210);
      const body = `export const value${app}_${file} = 12345;\n`.repeat(lines);
      put(root, sourcePath(app, file), decorate?.(app, file, body) ?? body);
    }
    for (let file = 0; file < INSTALLED_FILES; file++)
      put(root, `${appDir(app)}/node_modules/dep${file % 5}/m${file}.js`, '');
  }
  put(root, 'package.json', { name: 'root', private: true, packageManager: 'npm@11.0.0', workspaces: ['apps/*'] });
  put(root, 'package-lock.json', { name: 'root', lockfileVersion: 3, requires: true, packages });
  put(root, 'tsconfig.base.json', { compilerOptions: { strict: true } });
  put(root, '.gitignore', 'node_modules\n.env\n.turbo\n.nx\n');
  git(root, 'init', '-q', '-b', 'main');
}
