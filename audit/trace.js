// Runs a command under strace, and says what each task in it opened.
import { spawnSync } from 'node:child_process';
import { createReadStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

// A `?` is for the calls that some CPU types lack.
const CALLS = [
  '?open,openat,?openat2,?creat',
  '?rename,?renameat,renameat2,?link,linkat,?mkdir,mkdirat',
  'clone,?clone3,?fork,?vfork,execve,chdir,fchdir,?dup2,dup3',
];
// Only the calls that succeed. Descriptors come with their real paths, and all text is hex.
const OPTIONS = ['-f', '--seccomp-bpf', '-z', '-y', '-xx', '-q', '-e', 'signal=none', '-e', `trace=${CALLS}`];

const LINE = /^(\d+) +(?:(\w+)\((.*)\) += (\d+)(.*)|\+\+\+ (?:exited|killed).*)$/;
const UNFINISHED = ' <unfinished ...>';
const TEXT = /[<"]((?:\\x[0-9a-f]{2})+)/g;

/** The strings and the descriptors' paths in a call, in order. */
function textsIn(part) {
  return [...part.matchAll(TEXT)].map(([, hex]) => Buffer.from(hex.replaceAll('\\x', ''), 'hex').toString());
}

/** What a process has set itself, or else inherited. */
function inherited(process, key) {
  return process && (process[key] ?? inherited(process.parent, key));
}

function eventOf(call, args, returned) {
  if (/^(open|creat)/.test(call)) {
    const parts = textsIn(returned);
    // A pipe or a socket has no path.
    if (/O_DIRECTORY|O_PATH|O_TMPFILE/.test(args) || !parts[0]?.startsWith('/')) return undefined;
    const isWrite = call === 'creat' || /O_WRONLY|O_CREAT|O_TRUNC/.test(args);
    return { kind: isWrite ? 'write' : 'read', parts };
  }
  if (/^(rename|link)/.test(call)) return { kind: 'write', parts: textsIn(args).slice(/at2?$/.test(call) ? -2 : -1) };
  if (call.startsWith('mkdir')) return { kind: 'mkdir', parts: textsIn(args) };
  if (call === 'execve') return { kind: 'execute', parts: textsIn(args).slice(0, 1) };
  if (/chdir$/.test(call)) return { kind: 'chdir', parts: textsIn(args) };
  return undefined;
}

/** Where another process came between a call and its result, strace prints the result on the next line. */
async function* wholeLines(file) {
  let start = '';
  for await (const printed of createInterface({ input: createReadStream(file) })) {
    // A thread that ends within a call leaves this, with no line break.
    const line = printed.replace(/^(\d+ +\?\?\?\()+/, '');
    if (line.endsWith(UNFINISHED)) start = line.slice(0, -UNFINISHED.length);
    else if (/^\d+ /.test(line)) yield line;
    else yield start + line;
  }
}

/** A child's first lines can come before the line in which its parent starts it, so the family is known only at the end. */
async function readEvents(file, isLog) {
  const processes = new Map();
  const events = [];
  const replace = (pid) => processes.set(pid, {}).get(pid);
  for await (const line of wholeLines(file)) {
    const [, pid, call, args, result, returned] = LINE.exec(line) ?? [];
    // A read that is dropped here would pass for a clean audit.
    if (!pid && /open.* = \d/.test(line)) throw new Error(`cannot read this line of strace: ${line}`);
    if (!pid) continue;
    // Ids are used again.
    const known = processes.get(pid);
    const process = known && !known.hasEnded ? known : replace(pid);
    if (!call) process.hasEnded = true;
    else if (/^(clone|v?fork)/.test(call)) {
      const child = processes.get(result);
      (child && !child.parent ? child : replace(result)).parent = process;
    } else if (call.startsWith('dup')) {
      const [text] = textsIn(returned);
      if (result === '1' && text && isLog(text)) process.log = text;
    } else {
      const event = eventOf(call, args, returned);
      if (event) events.push({ ...event, process });
    }
  }
  return events;
}

/**
 * Returns the command's result, and `accesses`: `{ log, program, kind, path }` in order, where `kind` is `read` or
 * `write`. A task is the process whose output goes to a file for which `isLog` holds, with all that it starts.
 */
export async function trace(argv, cwd, isLog) {
  const folder = mkdtempSync(join(tmpdir(), 'snuff-audit-'));
  try {
    const result = spawnSync('strace', [...OPTIONS, '-o', join(folder, 'trace'), '--', ...argv], {
      cwd,
      // Reads through io_uring make no call of their own.
      env: { ...process.env, UV_USE_IO_URING: '0' },
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (result.error) throw new Error('strace is not on PATH. Install it, then run this again');
    const accesses = [];
    // A folder can be opened like a file, and may be gone by the end.
    const folders = new Set();
    for (const { kind, parts, process } of await readEvents(join(folder, 'trace'), isLog)) {
      const path = resolve(inherited(process, 'cwd') ?? cwd, ...parts);
      if (kind === 'chdir') process.cwd = path;
      if (kind === 'mkdir') folders.add(path);
      if (kind === 'execute') process.program = basename(path);
      const [log, program] = [inherited(process, 'log'), inherited(process, 'program')];
      if (!log) continue;
      if (kind === 'write') accesses.push({ log, program, kind, path });
      else if (kind !== 'chdir' && !folders.has(path)) accesses.push({ log, program, kind: 'read', path });
    }
    return { ...result, accesses };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
