import { posix } from 'node:path';
import { ROOT } from '../../../runtime/model/paths.js';
import { fieldsOf } from '../../../runtime/stacks/javascript-workspace.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { DEPLOYS } from '../fate.js';
import type { Entry } from '../own-check.js';
import { CHECKOUT } from '../shell-words.js';
import { brokenFile, dataOf } from '../tolerant-data.js';
import { type Contexts, interpolate, mayHold, resolve } from './expressions.js';
import { DEEPEST_CALL, type Job, stepEntries, textsAt, withDefaults } from './job-steps.js';
import { legsOf } from './matrix.js';

const FOR_APPLE = /mac|osx|darwin|\bios\b|apple|xcode|swift|brew|fastlane|\bpod\b|tauri|electron/i;
const RUNS_BUILD = /"run":"(?:npm|pnpm|yarn|bun) (?:run )?build"/;

function systemOf(job: unknown, contexts: Contexts): string {
  const runner = interpolate(JSON.stringify(valueAt(job, 'runs-on')), contexts);
  return /windows/i.test(runner) ? 'Windows' : /macos/i.test(runner) ? 'macOS' : 'Linux';
}

/** A team may run a whole workflow on macOS for its speed, with nothing in it that is about Apple's systems. */
function isOnMacByChoice(source: string, workflow: unknown): boolean {
  const jobs = entriesAt(workflow, 'jobs').map(([, job]) => job);
  const rest = JSON.stringify([source, workflow], (key, value) => (key === 'runs-on' ? undefined : value));
  return jobs.every((job) => systemOf(job, {}) === 'macOS') && !FOR_APPLE.test(rest);
}

function jobEntries(
  source: string,
  workflow: unknown,
  inputs: Record<string, unknown>,
  files: RepoFiles,
  depth: number,
): Entry[] {
  const shared: Contexts = {
    github: { event_name: 'pull_request', workspace: CHECKOUT },
    inputs,
    matrix: {},
    env: {},
    runner: {},
  };
  const workflowEnv = textsAt(workflow, 'env', shared);
  return entriesAt(workflow, 'jobs').flatMap(([name, job]) => {
    if (!mayHold(valueAt(job, 'if'), shared)) return [];
    const { matrix: _, ...withoutMatrix } = shared;
    const legs = legsOf(job, shared)?.map((matrix): Contexts => ({ ...shared, matrix })) ?? [withoutMatrix];
    const onLinux = legs.filter((leg) => systemOf(job, leg) === 'Linux');
    const entriesOf = (leg: Contexts): Entry[] => {
      const [called] = stringsAt(job, 'uses');
      if (called) {
        const path = posix.normalize(called);
        const inner = called.startsWith('./') && depth < DEEPEST_CALL ? dataOf(files, path) : undefined;
        const given = Object.fromEntries(
          entriesAt(job, 'with').map(([key, value]) => [key, resolve(value, leg) ?? interpolate(value, leg)]),
        );
        if (inner)
          return jobEntries(
            path,
            inner,
            withDefaults(entriesAt(inner, 'on.workflow_call.inputs'), given),
            files,
            depth + 1,
          );
        return [
          {
            source,
            trigger: 'ci',
            name,
            cwd: ROOT,
            run: called.replace(/@.*/, ''),
            obstacle: 'it is a workflow of another repo',
          },
        ];
      }
      const os = systemOf(job, leg);
      const contexts = { ...leg, runner: { os }, env: workflowEnv };
      const byDefault = (key: string): string | undefined =>
        [job, workflow].flatMap((level) => stringsAt(level, `defaults.run.${key}`))[0];
      const services = entriesAt(job, 'services').map(([service]) => service);
      const obstacles = [
        services.length > 0 ? `the job needs ${services.join(' and ')}` : undefined,
        valueAt(job, 'environment') ? DEPLOYS : undefined,
        os === 'Linux' || isOnMacByChoice(source, workflow)
          ? undefined
          : `${onLinux.length > 0 ? 'the step' : 'the job'} is for ${os} alone`,
      ];
      const context: Job = {
        source,
        name,
        contexts,
        env: { ...workflowEnv, ...textsAt(job, 'env', contexts) },
        folder: byDefault('working-directory') ?? ROOT,
        shell: byDefault('shell'),
        checkout: ROOT,
        mayFail: resolve(valueAt(job, 'continue-on-error'), contexts) === true,
        obstacle: obstacles.find(Boolean),
        hasServer: services.length > 0,
        followsBuild: stringsAt(job, 'needs').some((need) =>
          RUNS_BUILD.test(JSON.stringify(fieldsOf(valueAt(workflow, 'jobs'))[need])),
        ),
      };
      return stepEntries(valueAt(job, 'steps'), context, files, `${source} ${name}`, 0);
    };
    const here = onLinux.flatMap(entriesOf);
    const elsewhere = legs.filter((leg) => !onLinux.includes(leg)).flatMap(entriesOf);
    return [...here, ...elsewhere.filter(({ stepKey }) => !here.some((entry) => entry.stepKey === stepKey))];
  });
}

/** Whether it runs for pull requests, or for pushes to a branch. */
function judgesChanges(workflow: unknown): 'pull request' | 'push' | undefined {
  const events = [...stringsAt(workflow, 'on'), ...entriesAt(workflow, 'on').map(([event]) => event)];
  if (events.includes('pull_request') || events.includes('merge_group')) return 'pull request';
  const isForTags = valueAt(workflow, 'on.push.tags') && !valueAt(workflow, 'on.push.branches');
  return events.includes('push') && !isForTags ? 'push' : undefined;
}

/** The steps of the workflows that a change has to pass. Those for releases, schedules and issues check no change. */
export function workflowEntries(paths: string[], files: RepoFiles): Entry[] {
  const workflows = paths
    .filter((path) => /^\.(?:github|forgejo|gitea)\/workflows\/[^/]+\.ya?ml$/.test(path))
    .map((source) => ({ source, workflow: dataOf(files, source) }));
  const isGuarded = workflows.some(({ workflow }) => judgesChanges(workflow) === 'pull request');
  const all = workflows.flatMap(({ source, workflow }): Entry[] => {
    if (workflow === undefined) return [brokenFile(source, 'ci')];
    const when = judgesChanges(workflow);
    const entries = when ? jobEntries(source, workflow, {}, files, 0) : [];
    const isRelease =
      when === 'push' && isGuarded && /release|publish|deploy|pages/i.test(`${source} ${valueAt(workflow, 'name')}`);
    return isRelease ? entries.map((entry) => ({ ...entry, obstacle: DEPLOYS })) : entries;
  });
  // A check is told under the first file that has it, which should be one that runs it for each change.
  return all.toSorted((a, b) => Number(a.obstacle === DEPLOYS) - Number(b.obstacle === DEPLOYS));
}
