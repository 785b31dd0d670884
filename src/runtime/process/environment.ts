/**
 * Git sets these for its hooks. Left in place, they would point a test's own `git init` at the user's repo, or change
 * what its paths mean.
 */
export const REPO_LOCAL_VARIABLES = [
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_CONFIG',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_INTERNAL_SUPER_PREFIX',
  'GIT_NO_REPLACE_OBJECTS',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_REPLACE_REF_BASE',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
  'GIT_GLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
  'GIT_LITERAL_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
];

export type Environment = Record<string, string | undefined>;

let inherited: Environment | undefined;

/** What our children inherit, plus `extra`. */
export function childEnvironment(extra?: Environment): Environment {
  inherited ??= Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !REPO_LOCAL_VARIABLES.includes(name)),
  );
  return { ...inherited, ...extra };
}

export function isCiSet(): boolean {
  return !/^(0|false|)$/i.test(process.env.CI ?? '');
}

/** Whether this is a CI service, and not a run inside a task for which we set `CI`. */
export function isCiService(): boolean {
  return isCiSet() && !process.env.SNUFF_SETS_CI;
}

/** The variables under which tools refuse what they would refuse in CI, such as `.only` or a missing snapshot. */
export function asInCi(): Environment {
  return isCiSet() ? {} : { CI: 'true', SNUFF_SETS_CI: '1' };
}

/** Runs `work` with other values for some variables, for this process and for its children. */
export async function withVariables<T>(values: Record<string, string>, work: () => Promise<T>): Promise<T> {
  const apply = (some: Environment): void => {
    Object.assign(process.env, some);
    inherited = undefined;
  };
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, process.env[name]]));
  apply(values);
  try {
    return await work();
  } finally {
    apply(before);
  }
}
