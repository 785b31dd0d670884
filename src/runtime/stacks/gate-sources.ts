import { ROOT } from '../model/paths.js';
import { fieldsOf, manifestIn, workspaceOf } from './javascript-workspace.js';
import { makeRules } from './makefile.js';
import type { RepoFiles } from './stack.js';

/** A gate's name, its command, and the text of the script or recipe behind that, if there is one. */
export type Guess = [name: string, run: string, body?: string];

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
export const GATE_SOURCES: Record<string, [prefix: string, guess: (files: RepoFiles, text: string) => Guess[]]> = {
  'package.json': ['js', packageScripts],
  Makefile: ['make', makeTargets],
  'Cargo.toml': ['cargo', commands({ lint: 'cargo clippy', build: 'cargo build', test: 'cargo test' })],
  'pyproject.toml': ['py', pythonTools],
  'go.mod': ['go', commands({ vet: 'go vet ./...', build: 'go build ./...', test: 'go test ./...' })],
};

/** A guessed command as a script or a recipe would call it: without a Python launcher, or the folder to check. */
export function bareCommand(run: string): string {
  return run.replace(/^\w+ run (?=ruff|black|mypy|pytest)| \.\S*$/g, '');
}
