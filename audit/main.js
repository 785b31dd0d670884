// npm run audit -- <repo>: reports each file of the repo that a task read, and that its cache key does not cover.
import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { classify } from './classify.js';
import { inputsOf, needsOf, runEveryTask } from './product.js';

const KINDS = ['input', 'output', 'installed', 'cache', 'unlisted'];

function rootOf([folder, ...rest]) {
  if (!folder || rest.length > 0 || folder.startsWith('-')) throw new Error('usage: npm run audit -- <repo>');
  // npm runs a script in the package's folder. Under any other script, INIT_CWD is only inherited.
  const { npm_lifecycle_event: script, INIT_CWD: caller } = process.env;
  const root = resolve(script === 'audit' ? caller : '.', folder);
  if (!existsSync(`${root}/bin/_dispatch`))
    throw new Error(`${root} has no bin/_dispatch. Run npx create-snuff-bins there`);
  return realpathSync(root);
}

/** Opening a folder only lists it. */
function ofFilesIn(root, accesses) {
  return accesses.flatMap((access) => {
    if (!access.path.startsWith(`${root}/`)) return [];
    if (access.kind === 'read' && statSync(access.path, { throwIfNoEntry: false })?.isDirectory()) return [];
    return { ...access, path: access.path.slice(root.length + 1) };
  });
}

function taskLines({ check, step, hasFailed }, files) {
  const ofKind = (wanted) => [...files].filter(([, { kind }]) => kind === wanted);
  const counts = KINDS.map((kind) => `${ofKind(kind).length} ${kind}`).join(', ');
  return [
    `${check} ${step}${hasFailed ? ' (failed)' : ''}: ${counts}`,
    ...ofKind('unlisted').map(([path, { program }]) => `  ${path} (opened by ${program})`),
  ];
}

async function audit(root) {
  const { accesses, notRun } = await runEveryTask(root);
  const checks = [...new Set(accesses.map(({ task }) => task.check))];
  if (checks.length === 0) throw new Error(`no task ran in ${root}. See what bin/ci --all says there`);
  const listing = execFileSync('git', ['ls-files', '-z', '--recurse-submodules'], { cwd: root, maxBuffer: Infinity });
  const reads = classify(ofFilesIn(root, accesses), {
    inputs: inputsOf(root, checks),
    needsOf: needsOf(root),
    tracked: new Set(listing.toString().split('\0')),
  });

  const tasks = [...reads].sort(([a], [b]) => `${a.check} ${a.step}`.localeCompare(`${b.check} ${b.step}`));
  for (const [task, files] of tasks) console.log(taskLines(task, files).join('\n'));
  for (const name of notRun) console.log(`${name}: did not start`);
  const all = tasks.flatMap(([, files]) => [...files]);
  const unlisted = all.filter(([, { kind }]) => kind === 'unlisted').map(([path]) => path);
  const failed = tasks.filter(([{ hasFailed }]) => hasFailed).length;
  console.log(
    `tasks: ${tasks.length} (${failed} failed, ${notRun.length} more did not start); reads: ${all.length}; ` +
      `unlisted: ${unlisted.length} (distinct files: ${new Set(unlisted).size})`,
  );
  return unlisted.length > 0 ? 1 : 0;
}

try {
  process.exitCode = await audit(rootOf(process.argv.slice(2)));
} catch (error) {
  console.error(`audit: ${error.message}`);
  process.exitCode = 2;
}
