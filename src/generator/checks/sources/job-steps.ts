// The steps of one job of a workflow, with those of the repo's own actions.
import { posix } from 'node:path';
import { ROOT } from '../../../runtime/model/paths.js';
import { entriesAt, stringsAt, valueAt } from '../../../runtime/stacks/manifest-values.js';
import type { RepoFiles } from '../../../runtime/stacks/stack.js';
import type { Entry } from '../own-check.js';
import { enterFolder } from '../read-shell.js';
import { dataOf } from '../tolerant-data.js';
import { commandOfAction } from './actions.js';
import { type Contexts, interpolate, mayHold, resolve } from './expressions.js';

export const DEEPEST_CALL = 4;
/** These reach a cache, a report or GitHub's API, and change no verdict. */
const IDLE_SECRET =
  /GITHUB_TOKEN|GH_TOKEN|TURBO_|NX_CLOUD|CODECOV|COVERALLS|CODACY|CC_TEST|DEEPSOURCE|DEVELOCITY|GRADLE_\w*(?:KEY|CACHE)|BUILDPULSE/i;
const STARTS_A_SERVER =
  /docker[ -]compose .*\bup\b|docker run .*(?:-d|--detach)\b|(?:serve|start|\.(?:php|py|js))[^\n&]*&\s*$/m;

/** What the steps of one leg of a job share. */
export interface Job {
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

export function textsAt(holder: unknown, key: string, contexts: Contexts): Record<string, string> {
  return Object.fromEntries(entriesAt(holder, key).map(([name, value]) => [name, interpolate(value, contexts)]));
}

export function withDefaults(declared: [string, unknown][], given: Record<string, unknown>): Record<string, unknown> {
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

export function stepEntries(steps: unknown, job: Job, files: RepoFiles, place: string, depth: number): Entry[] {
  return entriesAt(steps, '').flatMap(([index, step]): Entry[] => {
    const stepKey = `${place}.${index}`;
    const group = valueAt(step, 'parallel');
    if (group) return stepEntries(group, job, files, stepKey, depth);
    const ownEnv = textsAt(step, 'env', { ...job.contexts, env: job.env });
    const env = { ...job.env, ...ownEnv };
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
        obstacle: job.obstacle ?? secretIn(Object.values(ownEnv)),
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
    const obstacle = [
      command === undefined ? 'it is an action that only GitHub can run' : undefined,
      job.obstacle,
      secretIn([run, ...Object.values(ownEnv)]),
      action || /^(?:ba)?sh\b|^\$/.test(shell) ? undefined : `it is written for ${shell}`,
    ].find(Boolean);
    const inherited = secretIn(Object.values(env));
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
      obstacle: obstacle ?? inherited,
      ...(inherited && !obstacle && { inheritsSecret: true }),
    };
    noteCommand(run, job);
    return run.trim() ? [entry] : [];
  });
}
