import { ROOT } from '../model/paths.js';
import type { App } from '../model/project.js';
import { fieldsOf, manifestIn, workspaceOf } from '../stacks/javascript-workspace.js';
import { makeRules } from '../stacks/makefile.js';
import type { RepoFiles } from '../stacks/stack.js';

export interface Seed {
  name: string;
  run: string;
  needs?: string[];
}

/** A gate's name, its command, and the text of the script or recipe behind that, if there is one. */
type Guess = [name: string, run: string, body?: string];

const CHECK_NAME = /^(type-?check|check-types|lint|(format|fmt)[:-]check|vet|check|build|test)$/;
/** It would never end, always fail, or call us again. */
const UNFIT = /--watch(?!\w*=false)|no test specified|\bsnuff\b|\bbin\/(ci|_dispatch)\b/;

function packageScripts(files: RepoFiles): Guess[] {
  const { manager = 'npm' } = workspaceOf(ROOT, files);
  return Object.entries(fieldsOf(manifestIn(ROOT, files).scripts)).map(([name, body]) => [
    name,
    manager === 'npm' && name === 'test' ? 'npm test' : `${manager} run ${name}`,
    `${body}`,
  ]);
}

function makeTargets(files: RepoFiles): Guess[] {
  return makeRules('Makefile', files.text).map(({ target, body }) => [target, `make ${target}`, body]);
}

function pythonTools(files: RepoFiles, text: string): Guess[] {
  const runner = files.has('uv.lock') ? 'uv run ' : files.has('poetry.lock') ? 'poetry run ' : '';
  const tools = { lint: 'ruff check .', 'format-check': 'black --check .', typecheck: 'mypy .', test: 'pytest' };
  const named = Object.entries(tools).filter(([, run]) => text.includes(run.split(' ', 1).join('')));
  if (named.length === 0) return [['build', `${runner}python3 -m compileall -q -x '/[.]' .`]];
  return named.map(([name, run]) => [name, runner + run]);
}

const commands = (table: Record<string, string>) => (): Guess[] => Object.entries(table);

/** By file: the prefix that its gates get where a name is taken, and how they are found. */
const SOURCES: Record<string, [prefix: string, guess: (files: RepoFiles, text: string) => Guess[]]> = {
  'package.json': ['js', packageScripts],
  Makefile: ['make', makeTargets],
  'Cargo.toml': ['cargo', commands({ lint: 'cargo clippy', build: 'cargo build', test: 'cargo test' })],
  'pyproject.toml': ['py', pythonTools],
  'go.mod': ['go', commands({ vet: 'go vet ./...', build: 'go build ./...', test: 'go test ./...' })],
};

function wordsOf(text = ''): string[] {
  return text.split(/[^\w./-]+/).filter(Boolean);
}

function isRunByApps(apps: App[], file: string, [, , body]: Guess): boolean {
  if (file !== 'Makefile') return apps.some((app) => app.dir === ROOT || app.installs.some(({ dir }) => dir === ROOT));
  const marks = apps.flatMap((app) => [app.dir, ...app.inputs.tools.map((tool) => tool.name)]);
  const isAppWork = (word: string): boolean =>
    marks.includes(word.replace(/^\.\/|\/$/g, '')) || CHECK_NAME.test(word.replace('bin/', ''));
  return apps.length > 0 && wordsOf(body).some(isAppWork);
}

/** Gates for the checks that the files in a folder declare, leaving out what the apps run and what is there twice. */
export function seedGates(files: RepoFiles, apps: App[], takenNames: string[]): Seed[] {
  const taken = new Set(takenNames);
  const chosen: Guess[] = [];
  const calls = ([, , body]: Guess, [, run]: Guess): boolean =>
    !!body?.includes(run.replace(/^\w+ run (?=ruff|black|mypy|pytest)| \.\S*$/g, ''));
  const all = Object.entries(SOURCES).flatMap(([file, [prefix, guess]]) => {
    const text = files.text(file);
    const seeds = new Map<string, Seed>();
    for (const one of text === undefined ? [] : guess(files, text)) {
      const [name, run, body = ''] = one;
      const isRepeat =
        seeds.has(name) || chosen.some((other) => other[0] === name && (calls(one, other) || calls(other, one)));
      if (!CHECK_NAME.test(name) || UNFIT.test(body) || isRepeat || isRunByApps(apps, file, one)) continue;
      const seed = { name: taken.has(name) ? `${prefix}-${name}` : name, run };
      seeds.set(name, seed);
      taken.add(seed.name);
      chosen.push(one);
    }
    const [build, test] = [seeds.get('build'), seeds.get('test')];
    if (build && test) test.needs = [build.name];
    return [...seeds.values()];
  });
  const [build, test] = ['build', 'test'].map((name) => all.find((seed) => seed.name === name));
  if (build && test) test.needs = [...new Set([...(test.needs ?? []), build.name])];
  return all;
}
