import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// The generator runs as a bundle in dist/.
const PACKAGE = join(__dirname, '..');

/** The compiled runtime, by file name. */
export function runtimeFiles(): Map<string, Buffer> {
  const folder = join(PACKAGE, 'dist/runtime');
  const names = readdirSync(folder).sort();
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

/** The text of a file that is copied to `bin/_lib/`. One with no extension is compiled. */
export function librarySource(name: string): string {
  return readFileSync(join(PACKAGE, name.includes('.') ? 'templates/lib' : 'dist', name), 'utf8').replaceAll(
    '\r\n',
    '\n',
  );
}

/** Every template's text, by `<folder>/<file>` without the extension. */
export function templateSources(): Map<string, string> {
  const folder = join(PACKAGE, 'templates');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.hbs'));
  return new Map(paths.map((path) => [path.slice(0, -'.hbs'.length), readFileSync(join(folder, path), 'utf8')]));
}
