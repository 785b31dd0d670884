import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// The tests in test/unit are TypeScript, and are bundled with the sources beside them.
const BUILT_FROM = ['src', 'test/unit', 'templates', 'scripts', 'package.json', 'tsconfig.json', 'LICENSE'];

/** A folder that is removed when this process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'snuff-suite-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  return folder;
}

/**
 * Builds a copy of the package in `folder`, with other text for some of its sources. Tests run it when
 * `PACKAGE_UNDER_TEST` names it. So `dist/`, which is published and which runs this repo's checks, stays as it is.
 */
export function buildCopy(folder, { sources = [], env } = {}) {
  for (const path of BUILT_FROM) cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const { path, text } of sources) writeFileSync(join(folder, path), text);
  // esbuild resolves paths from the folder that the process started in.
  const options = { cwd: folder, stdio: 'inherit', env: { ...process.env, ...env } };
  execFileSync(process.execPath, [join(folder, 'scripts/build.js')], options);
}
