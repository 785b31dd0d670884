import { inDir } from '../../../runtime/model/paths.js';
import { shellQuote } from '../../../runtime/model/shell-quote.js';
import { unlessBroken } from '../../../runtime/model/user-error.js';
import { MANIFEST } from '../../../runtime/stacks/javascript-workspace.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Entry } from '../own-check.js';
import { readJustfile } from '../tasks/just.js';
import { readMakefile } from '../tasks/make.js';
import { scriptCommand, scriptsIn } from '../tasks/package-scripts.js';
import { declaredTasks } from '../tasks/tables.js';
import { readTox } from '../tasks/tox.js';

const CHECK_WORD =
  /^(?:tests?|spec|lint\w*|checks?|type-?checks?|types?|typing|tsc|fmt|format|style|vet|verify|validate|analy[sz]e|ci|spell\w*|knip|publint|eslint|prettier|mypy|clippy)$/;
const NOT_TO_CHECK =
  /^(?:watch|fix|write|update|dev|ui|debug|open|install|setup|clean|release|publish|deploy|bench|cov|cover|coverage|serve|staged)$/;
const SCRIPT_FOLDERS = ['script', 'scripts', 'ci'];

function isCheckName(name: string): boolean {
  const words = name.toLowerCase().split(/[:_./-]/);
  return (
    name === 'build' || (words.some((word) => CHECK_WORD.test(word)) && !words.some((word) => NOT_TO_CHECK.test(word)))
  );
}

/** The tasks in a folder whose names say that they check, whether or not anything calls them. */
export function taskEntries(dir: string, files: RepoFiles): Entry[] {
  const scripts = unlessBroken(() =>
    Object.keys(scriptsIn(dir, files)).map((name) => ({
      source: inDir(dir, MANIFEST),
      name,
      command: scriptCommand(dir, name, files),
    })),
  );
  const makefile = readMakefile(dir, files);
  const justfile = readJustfile(dir, files);
  const tox = readTox(dir, files);
  const scriptFiles = SCRIPT_FOLDERS.flatMap((folder) =>
    ['check', 'lint', 'test', 'tests', 'typecheck'].flatMap((name) => [`${folder}/${name}`, `${folder}/${name}.sh`]),
  ).filter((path) => files.has(inDir(dir, path)));
  const tasks = [
    ...(scripts ?? []),
    ...(makefile?.rules ?? [])
      .filter(({ target }) => /^\w[\w:-]*$/.test(target))
      .map(({ target }) => ({ source: inDir(dir, `${makefile?.name}`), name: target, command: `make ${target}` })),
    ...(justfile?.recipes ?? []).map(({ name }) => ({ source: `${justfile?.source}`, name, command: `just ${name}` })),
    ...declaredTasks(dir, files),
    ...scriptFiles.map((path) => ({ source: inDir(dir, path), name: path, command: shellQuote(path) })),
  ].filter(({ name }) => isCheckName(name));
  const byDefault = [
    ...(tox ? [{ source: tox.source, name: 'tox', command: 'tox' }] : []),
    ...(files.has(inDir(dir, 'noxfile.py')) ? [{ source: inDir(dir, 'noxfile.py'), name: 'nox', command: 'nox' }] : []),
    ...(/^\s*task\b.*default/m.test(files.text(inDir(dir, 'Rakefile')) ?? '')
      ? [{ source: inDir(dir, 'Rakefile'), name: 'rake', command: 'bundle exec rake' }]
      : []),
  ];
  return [...tasks, ...byDefault].map(({ source, name, command }) => ({
    source,
    trigger: 'task',
    name,
    cwd: dir,
    run: command,
  }));
}
