import * as v from 'valibot';
import { STEP_NAMES } from '../model/traits.js';
import { STACKS } from '../stacks/index.js';

function described<S extends v.GenericSchema>(schema: S, description: string) {
  return v.optional(v.pipe(schema, v.description(description)));
}

// YAML reads `run: true` and `PORT: 3000` as a boolean and a number; people mean the text.
const scalar = v.pipe(v.union([v.string(), v.number(), v.boolean()], 'must be text'), v.transform(String));
const text = v.pipe(
  scalar,
  v.check((value) => value.trim() !== '' && !value.includes('\0'), 'must not be empty, or hold a NUL'),
);

function listOf<S extends v.GenericSchema<unknown, string>>(item: S) {
  return v.pipe(
    v.union([v.array(item), item], 'must be a list'),
    v.transform((value): string[] => (Array.isArray(value) ? value : [value])),
  );
}

function isRegex(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

const texts = listOf(text);
const regex = v.pipe(text, v.check(isRegex, 'is not a valid regular expression'));
const flag = v.boolean('must be true or false');
const SECONDS = 'must be a number of seconds above 0';
const seconds = v.pipe(v.number(SECONDS), v.gtValue(0, SECONDS));
const NAMES_OR_VALUES = 'must be a list of names, or a map such as {CI: "1"}';
// To the validator a list, such as `[CI=1]`, is a map whose keys are numbers.
const variableName = v.pipe(
  v.string(),
  v.regex(/^[^\d=][^=]*$/, 'is not a name. Write env: as a map, such as {CI: "1"}'),
);
const variables = v.record(variableName, scalar, 'must be a map of names to values');

function count(least: number) {
  const message = `must be a whole number, ${least} or more`;
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message));
}

const BAR = 'must be a percentage from 0 to 100, added-lines, changed-lines or off';
const stackNames = STACKS.map((stack) => stack.name);
const lock = described(text, 'Checks with the same lock never run at once, even in different worktrees.');

const coverage = v.union(
  [v.pipe(v.number(), v.minValue(0, BAR), v.maxValue(100, BAR)), v.picklist(['added-lines', 'changed-lines', 'off'])],
  BAR,
);
const ADVISORY = 'must be true, or a list of format, lint, build, test and coverage';
const retries = described(count(0), 'Extra attempts after a failure.');
const outputs = described(texts, 'Ignored files and folders that it makes for others to read, as globs.');

const env = described(
  v.union([listOf(variableName), variables], NAMES_OR_VALUES),
  'A map sets variables. A list names those that affect the result, and that no file names.',
);
const requires = described(texts, 'Programs that it needs. A new version of one runs it again.');
const tools = described(texts, 'Another name for requires.');
const inputs = described(texts, 'As paths, but in gitignore patterns.');

export const appSchema = v.strictObject({
  stack: v.pipe(listOf(v.picklist(stackNames)), v.description('The toolchain, or several.')),
  coverage: described(
    coverage,
    'The coverage threshold for changed sources: a percentage (100 by default), added-lines, changed-lines or off.',
  ),
  allowFail: described(
    v.union([flag, listOf(v.picklist([...STEP_NAMES, 'coverage'], ADVISORY))], ADVISORY),
    'The steps whose failure is shown but does not fail the run, or true for all.',
  ),
  untested: described(texts, 'Sources that need no test, as gitignore patterns.'),
  paths: described(texts, 'Globs for more files that it reads, from the repo root. ! excludes.'),
  inputs,
  outputs,
  needs: described(texts, 'Apps that it depends on, beyond those read from its manifests, and gates.'),
  env,
  requires,
  tools,
  lock,
  retries,
  timeout: described(seconds, 'Seconds for each step; 600 by default.'),
});

export const gateSchema = v.strictObject({
  name: text,
  run: v.pipe(text, v.description('A shell command. {files} stands for the changed files among its paths.')),
  needs: described(texts, 'Gates, apps or steps of apps (web:dependencies, **:build) that must pass first.'),
  requires,
  tools,
  requiresEnv: described(texts, 'Variables that must be set.'),
  paths: described(texts, 'Globs for the files that it reads.'),
  inputs,
  outputs,
  followImports: described(flag, 'Of the apps whose steps it needs, only those that its paths import are inputs.'),
  readOnly: described(flag, 'It fails when it changes or adds a file that git does not ignore.'),
  commentOnly: described(flag, 'Also skip when only comments and blank lines changed.'),
  env,
  dotenv: described(texts, 'Files of variables, used where nothing else sets them.'),
  cwd: described(text, 'Where it runs, relative to this file.'),
  timeout: described(seconds, 'Seconds; 600 by default.'),
  allowFail: described(flag, 'A failure is shown but does not fail the run.'),
  match: described(listOf(regex), 'Only lines that match stay in the excerpt.'),
  ignore: described(listOf(regex), 'Lines that match are dropped from the excerpt.'),
  warn: described(regex, 'Lines of a passing run that match are counted.'),
  excerptLines: described(count(0), 'The most lines in the excerpt.'),
  fix: described(text, 'A command that --fix runs after a failure, before one more attempt.'),
  retries,
  tags: described(texts, 'Labels for --tag.'),
  when: described(text, 'A shell condition; the gate is skipped when it is false.'),
  if: described(text, 'Another name for when.'),
  each: described(text, 'A glob of folders; makes one gate for each, filling in {dir} and {name}.'),
  manual: described(flag, 'Left out of bin/ci and the hooks.'),
  lock,
});

export const stopSchema = v.strictObject({
  gate_quality_checks: described(flag, 'Run the apps, the gates and the Make or Netsuke targets.'),
  gate_uncommitted_changes: described(flag, 'Block on uncommitted changes.'),
  gate_unpushed_commits: described(flag, 'Block when the branch is ahead of its upstream.'),
  gate_pr_rebase: described(flag, "Block when the pull request's base has moved on."),
  base_branch_default: described(text, 'The branch to compare with; main by default.'),
  primary_remote: described(text, 'The remote that has it; origin by default.'),
  protected_branches: described(texts, 'Branches that an agent is never asked to commit to or push.'),
  github_timeout_seconds: described(seconds, 'Seconds for the pull request look-up; 3 by default.'),
});

export const manifestSchema = v.strictObject({
  $schema: v.optional(v.string()),
  apps: described(v.record(v.string(), appSchema, 'must be a map of folders'), 'Apps by folder; the repo root is ".".'),
  inert: described(texts, 'Paths that no app reads, as gitignore patterns.'),
  notChecked: described(texts, "The repo's own checks that create-snuff-bins has seen, and that nothing here runs."),
  newTools: described(flag, 'When false, create-snuff-bins adds no tools, as under --no-new-tools.'),
  gates: described(v.array(gateSchema, 'must be a list of gates'), 'Checks that belong to no app.'),
  defaults: described(
    v.strictObject({
      timeout: v.optional(seconds),
      coverage: v.optional(coverage),
      jobs: v.optional(count(1)),
      env: v.optional(variables),
      dotenv: v.optional(texts),
    }),
    'Fallbacks: timeout for apps and gates, coverage for apps, env and dotenv for gates.',
  ),
  include: described(texts, 'Folders whose snuff.yaml adds its gates to this one.'),
  stop: described(stopSchema, 'Settings of the stop hook.'),
});

/** The manifest with its keys as they were written. */
export type Written = v.InferOutput<typeof manifestSchema>;

interface Variables {
  env?: Record<string, string>;
  /** Those of the caller's variables that affect the result. */
  envNames?: string[];
}

export type AppEntry = Omit<v.InferOutput<typeof appSchema>, 'paths' | 'tools' | 'env'> & Variables;
export type GateEntry = Omit<v.InferOutput<typeof gateSchema>, 'inputs' | 'tools' | 'env'> & Variables;
export type Manifest = Omit<Written, 'apps' | 'gates'> & { apps?: Record<string, AppEntry>; gates?: GateEntry[] };
