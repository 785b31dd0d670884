import type { Manifest } from '../../config/manifest-schema.js';
import { onlyAdds } from './loosening.js';

type Entry = Record<string, unknown>;
/** Whether going from one value of a key to another asks less. Either may be absent. */
type Rule = (before: never, after: never) => unknown;

/** `!` takes a path back out of a list. */
function gains(before: unknown, after: unknown): boolean {
  const [old, now] = [before, after].map((list) => [list || []].flat().map(String)) as [string[], string[]];
  return (
    before !== true &&
    (now.some((item) => !old.includes(item) && item[0] !== '!') ||
      old.some((item) => !now.includes(item) && item[0] === '!'))
  );
}

const loses = (before: unknown, after: unknown): boolean => gains(after, before);
const isSet = (_: unknown, after: unknown): unknown => after;
const differs = (): boolean => true;

function lowersBar(before: number | string, after: number | string): boolean {
  if (!before || before === 'off' || after === 100) return false;
  return typeof before === 'number' ? !(+after >= before) : after !== 'changed-lines';
}

const SHARED: Record<string, Rule> = {
  allowFail: gains,
  needs: loses,
  requires: loses,
  envNames: loses,
  // A variable such as PYTEST_ADDOPTS changes what a command does.
  env: differs,
  retries: (before = 0, after = 0) => after > before,
};

const APP: Record<string, Rule> = {
  ...SHARED,
  coverage: lowersBar,
  untested: gains,
  stack: loses,
  inputs: loses,
};

const GATE: Record<string, Rule> = {
  ...SHARED,
  run: (before, after) => !onlyAdds(before, after),
  // With no paths, it runs for every change.
  paths: (before, after) => after && (!before || loses(before, after)),
  manual: isSet,
  commentOnly: isSet,
  followImports: isSet,
  when: isSet,
  if: isSet,
  readOnly: (before) => before,
  tags: loses,
  cwd: differs,
  each: differs,
};

const isOff: Rule = (_, after) => after === false;

const STOP: Record<string, Rule> = {
  gate_quality_checks: isOff,
  gate_uncommitted_changes: isOff,
  gate_unpushed_commits: isOff,
  gate_pr_rebase: isOff,
  protected_branches: gains,
  base_branch_default: differs,
  primary_remote: differs,
};

function compare(owner: string, rules: Record<string, Rule>, before: object = {}, after: object = {}): string[] {
  return Object.entries(rules).flatMap(([key, loosens]) => {
    const values = [before, after].map((entry) => (entry as Entry)[key]) as [never, never];
    const [old, now] = values.map((value) => JSON.stringify(value) ?? 'unset');
    const isLooser = old !== now && loosens(...values);
    return isLooser ? `${owner}${key.replace('envNames', 'env')} was ${old}, and is ${now}` : [];
  });
}

/** What the later manifest asks less than the earlier. */
export function loosenedManifest(before: Manifest, after: Manifest): string[] {
  const appIn = ({ apps, defaults }: Manifest, dir: string): Entry | undefined =>
    apps?.[dir] && { coverage: defaults?.coverage ?? 100, ...apps[dir] };
  return [
    ...Object.keys(before.apps ?? {}).flatMap((dir) => {
      const app = appIn(after, dir);
      return app ? compare(`app ${dir}: `, APP, appIn(before, dir), app) : `app ${dir} is removed`;
    }),
    ...(before.gates ?? []).flatMap((old) => {
      const gate =
        after.gates?.find(({ name }) => name === old.name) ?? after.gates?.find(({ run }) => run === old.run);
      return gate ? compare(`gate ${old.name}: `, GATE, old, gate) : `gate ${old.name} is removed`;
    }),
    ...compare('', { inert: gains, notChecked: gains, include: loses }, before, after),
    ...compare('defaults: ', { env: differs }, before.defaults, after.defaults),
    ...compare('stop: ', STOP, before.stop, after.stop),
  ];
}
