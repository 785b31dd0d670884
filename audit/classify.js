// Decides what accounts for each file that a task read.
import { posix } from 'node:path';

/** These two lists are the audit's own, so that a mistake in the product's does not hide itself. They never cover a tracked file. */
const INSTALLED =
  /(^|\/)(node_modules|\.venv|vendor\/bundle|\.bundle|\.yarn|Pods|[^/]+\.egg-info)\/|(^|\/)\.pnp\.[^/]+$/;
const CACHES = /(^|\/)(target|\.build|__pycache__|\.(\w+_)?cache|\.hypothesis|\.turbo)\/|\.(tsbuildinfo|eslintcache)$/;

const STATE = /(^|\/)\.git(\/|$)|^\.snuff\//;
/** Git reads these to list files, and the fingerprint is made from the same listing. */
const GIT_RULES = /(^|\/)\.git(ignore|attributes|modules)$/;

/** Steps that serve every app of a workspace, in the name of one. */
const SHARED_STEPS = ['install', 'postinstall'];

function ancestry(path) {
  return path === '.' ? [] : [path, ...ancestry(posix.dirname(path))];
}

/**
 * Takes the accesses in order, with paths from the repo root. Returns, for each task, a map from each file that it read
 * to `input`, `output`, `installed`, `cache` or `unlisted`.
 */
export function classify(accesses, { inputs, needsOf, tracked }) {
  const everyInput = new Set([...inputs.values()].flatMap((paths) => [...paths]));
  const writers = new Map();

  // A folder counts, since a tool may fill one elsewhere and then move it into place.
  const isOutput = (path, { check }) =>
    ancestry(path)
      .flatMap((one) => [...(writers.get(one) ?? [])])
      .some((writer) => SHARED_STEPS.includes(writer.step) || needsOf(check).has(writer.check));

  const kindOf = (path, task) => {
    if ((SHARED_STEPS.includes(task.step) ? everyInput : inputs.get(task.check)).has(path)) return 'input';
    if (tracked.has(path)) return 'unlisted';
    if (INSTALLED.test(path)) return 'installed';
    if (CACHES.test(path)) return 'cache';
    return isOutput(path, task) ? 'output' : 'unlisted';
  };

  const reads = new Map();
  for (const { task, program, kind, path } of accesses) {
    if (kind === 'write') writers.set(path, (writers.get(path) ?? new Set()).add(task));
    if (!inputs.has(task.check)) continue;
    const files = reads.get(task) ?? reads.set(task, new Map()).get(task);
    if (kind === 'write' || files.has(path) || STATE.test(path)) continue;
    if (program !== 'git' || !GIT_RULES.test(path)) files.set(path, { kind: kindOf(path, task), program });
  }
  return reads;
}
