import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Command } from '../model/check.js';
import type { StepFault } from '../model/outcome.js';
import { childEnvironment, type Environment } from './environment.js';
import { signalGroup } from './signal-group.js';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const GRACE_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

// Nothing of ours runs after `kill -9`, but the pipe to this script closes, and it then kills what is left.
const REAPER = `trap '' INT TERM HUP
live=' '
while read -r sign group; do
  case $sign$live in
    +*) live="$live$group " ;;
    *" $group "*) live="\${live%% $group *} \${live#* $group }" ;;
  esac
done
for group in $live; do kill -s KILL -- "-$group"; done`;

// The step enlists itself, so there is no moment at which it runs unknown to the reaper.
const ENLIST = 'echo + $$ >&3; exec 3>&-;';

/** A shell command runs in the shell that enlists: a second one would double what a short gate costs. */
function shellArguments({ name, argv }: Command): string[] {
  const [program, flag, command, ...rest] = argv;
  const isShellCommand = program === 'sh' && flag === '-c' && rest.length === 0;
  return isShellCommand ? ['-c', `${ENLIST} ${command}`, program] : ['-c', `${ENLIST} exec "$@"`, name, ...argv];
}

interface RunningStep {
  group: number | undefined;
  ended: Promise<StepFault | undefined>;
}

/** Runs steps, each in a process group that ends with the step, its timeout, an interrupt or this process. */
export class Supervisor {
  interruptedBy: NodeJS.Signals | undefined;
  private reaper: ChildProcess | undefined;
  private readonly stoppers = new Set<(signal: NodeJS.Signals) => void>();

  constructor() {
    for (const signal of INTERRUPTS) process.on(signal, this.interrupt);
  }

  /** A second interrupt does not wait for the steps to clean up. */
  readonly interrupt = (signal: NodeJS.Signals): void => {
    const sent = this.interruptedBy ? 'SIGKILL' : signal;
    this.interruptedBy ??= signal;
    for (const stop of this.stoppers) stop(sent);
  };

  close(): void {
    for (const signal of INTERRUPTS) process.off(signal, this.interrupt);
    this.reaper?.stdin?.destroy();
  }

  private reaperPipe(): Socket {
    if (!this.reaper) {
      this.reaper = spawn('/bin/sh', ['-c', REAPER], {
        cwd: '/',
        env: {},
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      });
      this.reaper.unref();
      this.reaper.stdin?.on('error', () => {});
    }
    return this.reaper.stdin as Socket;
  }

  start(step: Command, output: number, env: Environment): RunningStep {
    const interruption = (): StepFault | undefined => {
      const signal = this.interruptedBy ?? (step.signal?.aborted ? 'SIGTERM' : undefined);
      return signal && { kind: 'interrupted', signal };
    };
    if (interruption()) return { group: undefined, ended: Promise.resolve(interruption()) };
    const reaper = this.reaperPipe();
    const child = spawn('/bin/sh', shellArguments(step), {
      cwd: step.cwd,
      env: childEnvironment({ GIT_CONFIG_PARAMETERS: undefined, PWD: step.cwd, ...env, ...step.env }),
      detached: true,
      stdio: ['ignore', output, output, reaper],
    });
    const group = child.pid;
    if (group === undefined) return { group, ended: new Promise((_, reject) => child.on('error', reject)) };

    let timedOut = false;
    let lastResort: NodeJS.Timeout | undefined;
    const stop = (signal: NodeJS.Signals): void => {
      signalGroup(group, signal);
      lastResort ??= setTimeout(signalGroup, GRACE_MS, group, 'SIGKILL');
    };
    const timeout = setTimeout(
      () => {
        timedOut = true;
        stop('SIGTERM');
      },
      Math.min(step.timeoutSeconds * 1000, LONGEST_TIMER_MS),
    );
    const abort = (): void => stop('SIGTERM');
    this.stoppers.add(stop);
    step.signal?.addEventListener('abort', abort);

    const ended = new Promise<StepFault | undefined>((resolve) => {
      child.on('exit', (code, signal) => {
        clearTimeout(timeout);
        clearTimeout(lastResort);
        this.stoppers.delete(stop);
        step.signal?.removeEventListener('abort', abort);
        signalGroup(group, 'SIGKILL');
        reaper.write(`- ${group}\n`);
        if (interruption()) resolve(interruption());
        else if (timedOut) resolve({ kind: 'timeout', seconds: step.timeoutSeconds });
        else if (signal) resolve({ kind: 'signal', signal });
        else resolve(code ? { kind: 'exit', code } : undefined);
      });
    });
    return { group, ended };
  }
}
