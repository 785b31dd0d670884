import { posix } from 'node:path';
import { ROOT } from '../../../runtime/model/paths.js';
import { fieldsOf } from '../../../runtime/stacks/javascript-workspace.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import { DEPLOYS } from '../fate.js';
import type { Entry } from '../own-check.js';
import { enterFolder } from '../read-shell.js';
import { CHECKOUT } from '../shell-words.js';
import { brokenFile, dataOf } from '../tolerant-data.js';
import { commandOfAction } from './actions.js';
import { type Contexts, interpolate, mayHold, resolve } from './expressions.js';
import { legsOf } from './matrix.js';

const DEEPEST_CALL = 4;
/** These reach a cache, a report or GitHub's API, and change no verdict. */
const IDLE_SECRET =
  /GITHUB_TOKEN|GH_TOKEN|TURBO_|NX_CLOUD|CODECOV|COVERALLS|CODACY|CC_TEST|DEEPSOURCE|DEVELOCITY|GRADLE_\w*(?:KEY|CACHE)|BUILDPULSE/i;
const STARTS_A_SERVER =
  /docker[ -]compose .*\bup\b|docker run .*(?:-d|--detach)\b|(?:serve|start|\.(?:php|py|js))[^\n&]*&\s*$/m;
const FOR_APPLE = /mac|osx|darwin|\bios\b|apple|xcode|swift|brew|fastlane|\bpod\b|tauri|electron/i;
const RUNS_BUILD = /"run":"(?:npm|pnpm|yarn|bun) (?:run )?build"/;

/** What the steps of one leg of a job share. */
interface Job {
  source: string;
  name: string;
  contexts: Contexts;
  env: Record<string, string>;
  /** Where its steps run by default. */
  folder: string;
  shell?: string;
  /** The folder that the repo is checked out into. */
  checkout: string;
  /** A Rust toolchain other than the stable one. */
  rustToolchain?: string;
  mayFail: boolean;
  obstacle?: string;
  /** An earlier step has left a server running. */
  hasServer?: boolean;
  /** It waits for a job that runs the `build` script, whose outputs are there for us too. */
  followsBuild: boolean;
}

function textsAt(holder: unknown, key: string, contexts: Contexts): Record<string, string> {
  return Object.fromEntries(entriesAt(holder, key).map(([name, value]) => [name, interpolate(value, contexts)]));
}

function withDefaults(declared: [string, unknown][], given: Record<string, unknown>): Record<string, unknown> {
  return { ...Object.fromEntries(declared.map(([name, input]) => [name, valueAt(input, 'default') ?? ''])), ...given };
}

function secretIn(texts: string[]): string | undefined {
  const names = texts.flatMap((text) => text.match(/(?<=\$secrets_)\w+/g) ?? []);
  const name = names.find((one) => !IDLE_SECRET.test(one));
  return name && `it needs the secret ${name}`;
}

/** What an action changes for the steps after it. */
function noteAction(action: string, version: string, inputs: Record<string, string>, job: Job): void {
  const toolchain = /rust-toolchain|actions-rs\/toolchain/.test(action) ? (inputs.toolchain ?? version) : undefined;
  if (toolchain !== undefined)
    job.rustToolchain = /^(?:nightly|beta|clippy|miri|1\.\d)|\$/.test(toolchain) ? toolchain : undefined;
  if (action.endsWith('codeql-action/init')) job.obstacle ??= 'the job builds for CodeQL';
  if (action.endsWith('/download-artifact') && !job.followsBuild) job.obstacle ??= 'it needs the files of another job';
  if (action !== 'actions/checkout') return;
  if (!inputs.repository || /\$github_/.test(inputs.repository)) job.checkout = inputs.path ?? ROOT;
  else job.obstacle ??= 'the job checks out another repo';
}

/** What a command changes for the steps after it. */
function noteCommand(run: string, job: Job): void {
  const toolchain = /\brustup (?:default|override set) ["']?([\w.$-]+)/.exec(run)?.[1];
  if (toolchain) job.rustToolchain = toolchain === 'stable' ? undefined : toolchain;
  job.hasServer ||= STARTS_A_SERVER.test(run);
}

/** From the repo's root. The checkout's own path may have parts that only a run can tell. */
function folderInRepo(folder: string, { checkout }: Job): string {
  if (checkout !== ROOT && `${folder}/`.startsWith(`${checkout}/`))
    return enterFolder(ROOT, `.${folder.slice(checkout.length)}`);
  return posix.relative(`/${checkout}`, `/${enterFolder(ROOT, folder)}`) || ROOT;
}

function stepEntries(steps: unknown, job: Job, files: RepoFiles, place: string, depth: number): Entry[] {
  return entriesAt(steps, '').flatMap(([index, step]): Entry[] => {
    const stepKey = `${place}.${index}`;
    const group = valueAt(step, 'parallel');
    if (group) return stepEntries(group, job, files, stepKey, depth);
    const env = { ...job.env, ...textsAt(step, 'env', { ...job.contexts, env: job.env }) };
    const contexts = { ...job.contexts, env };
    if (!mayHold(valueAt(step, 'if'), contexts)) return [];
    const inputs = textsAt(step, 'with', contexts);
    const [action = '', version = ''] = interpolate(valueAt(step, 'uses'), contexts).replace(/^\$\//, './').split('@');
    const composite = ['action.yml', 'action.yaml']
      .map((name) => action.startsWith('./') && dataOf(files, posix.join(action, name)))
      .find(Boolean);
    if (valueAt(composite, 'runs.steps') && depth < DEEPEST_CALL) {
      const inner = {
        ...job,
        env,
        folder: ROOT,
        contexts: { ...contexts, inputs: withDefaults(entriesAt(composite, 'inputs'), inputs) },
      };
      return stepEntries(valueAt(composite, 'runs.steps'), inner, files, stepKey, depth + 1);
    }
    noteAction(action, version, inputs, job);
    const command = action ? commandOfAction(action, inputs) : interpolate(valueAt(step, 'run'), contexts);
    const folder = action
      ? (inputs['working-directory'] ?? ROOT)
      : interpolate(valueAt(step, 'working-directory') ?? job.folder, contexts);
    const [shell = job.shell ?? 'bash'] = stringsAt(step, 'shell');
    const run = command ?? action;
    const obstacles = [
      command === undefined ? 'it is an action that only GitHub can run' : undefined,
      job.obstacle,
      secretIn([run, ...Object.values(env)]),
      action || /^(?:ba)?sh\b|^\$/.test(shell) ? undefined : `it is written for ${shell}`,
    ];
    const entry: Entry = {
      source: job.source,
      trigger: 'ci',
      name: job.name,
      stepKey,
      cwd: folderInRepo(folder, job),
      leg: JSON.stringify(job.contexts.matrix),
      followsServer: job.hasServer,
      run,
      env: { ...env, ...(job.rustToolchain && { RUSTUP_TOOLCHAIN: job.rustToolchain }) },
      mayFail: job.mayFail || resolve(valueAt(step, 'continue-on-error'), contexts) === true,
      obstacle: obstacles.find(Boolean),
    };
    noteCommand(run, job);
    return run.trim() ? [entry] : [];
  });
}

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
