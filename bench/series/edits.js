// The rows of the series. An edit gives `{ path: text }`, and its `serial` makes that content that no run has seen.
import { moduleOf, typicalModule } from './model.js';

/** Every language's sources and tests have these, for an edit to change. */
export const LIMIT = 1_000_000;
export const FIELD = 'note0';
export const CUSTOMER = 'customer0';

const replacing = (read, path, pattern, replacement) => ({ [path]: read(path).replace(pattern, replacement) });

export function nextVersion({ manifest, pattern, versions }, read) {
  const next = versions[versions.indexOf(pattern.exec(read(manifest))[0]) + 1];
  if (!next) throw new Error('The dependency has no later version. Start again without BENCH_KEEP.');
  return next;
}

/** `stack.app` and `stack.library` name the packages that are edited. */
export function editsOf(stack, packages) {
  const { dependency } = stack;
  const [app, library] = [packages[stack.app], packages[stack.library]];
  const body = (owner) => (read, serial) =>
    replacing(read, stack.sourcePath(typicalModule(owner)), /\b1000\d{3}\b/, LIMIT + serial);
  return {
    app: { title: "an app's source", edit: body(app) },
    library: { title: "a library's source, body only", edit: body(library) },
    type: {
      title: "a library's exported type",
      edit: (read, serial) => replacing(read, stack.sourcePath(typicalModule(library)), /(note)\d+/gi, `$1${serial}`),
    },
    test: {
      title: 'a test',
      edit: (read, serial) => replacing(read, stack.testPath(typicalModule(app)), /customer\d+/g, `customer${serial}`),
    },
    module: {
      title: 'a new module with its test',
      edit(read, serial) {
        const module = moduleOf(app, app.modules.length + serial);
        return { ...stack.moduleFiles(module), ...stack.listModule?.(module, read) };
      },
    },
    docs: {
      title: 'docs',
      mayBeIdle: true,
      edit: (read, serial) =>
        Object.fromEntries(
          ['docs/guide.md', `${stack.dirOf(library)}/README.md`].map((path) => [
            path,
            `${read(path)}\nFees are in cents, as of revision ${serial}.\n`,
          ]),
        ),
    },
    changeset: {
      title: 'a changeset',
      mayBeIdle: true,
      edit: (_, serial) => ({
        [`.changeset/fees-${serial}.md`]: `---\n"@shop/${library.name}": patch\n---\n\nRaise the limit on fees\n`,
      }),
    },
    dependency: {
      title: 'one dependency of one app',
      installs: true,
      edit: (read) => replacing(read, dependency.manifest, dependency.pattern, nextVersion(dependency, read)),
    },
  };
}
