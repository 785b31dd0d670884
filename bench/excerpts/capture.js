// Plants faults in small projects and records what real tools print.
//
// A set is a YAML list of projects. Each is `units` copies of the file `unit` holding `good` (after `head`), with `@@`
// standing for the copy's number, beside `files` and an `index` of [path, line for each copy]. A fault is
// [the message that it causes, the text that replaces `good`, other files]; HERE marks the lines that are to blame.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const POSITIONS = { early: 0.05, middle: 0.5, last: 1 };
const LATER_FAULTS = 4;
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8', DO_NOT_TRACK: '1', GOPROXY: 'off' };

const numbered = (text, unit) => text.replaceAll('@@', String(unit).padStart(2, '0'));

/** Every other case gets more failures after its first, since one mistake rarely comes alone. */
function faultsByUnit({ faults, units }, faultIndex, position) {
  const first = Math.ceil(units * POSITIONS[position]);
  const crowded = (faultIndex + Object.keys(POSITIONS).indexOf(position)) % 2 === 0;
  const count = crowded ? 1 + Math.min(LATER_FAULTS, units - first) : 1;
  return new Map(Array.from({ length: count }, (_, offset) => [first + offset, faults[faultIndex]]));
}

function layOut(project, faults) {
  const files = { ...project.files };
  const planted = [];
  for (let unit = 1; unit <= project.units; unit++) {
    const [message, body = project.good, others] = faults.get(unit) ?? [];
    for (const [pattern, text] of Object.entries({ [project.unit]: (project.head ?? '') + body, ...others })) {
      const path = numbered(pattern, unit);
      files[path] = numbered(text, unit);
      const lines = text.split('\n').flatMap((line, index) => (line.includes('HERE') ? [index + 1] : []));
      planted.push(...lines.map((line) => ({ unit, message, path: join(project.dir, path), line })));
    }
    if (project.index) {
      const [path, line] = project.index;
      files[path] = `${files[path] ?? ''}${numbered(line, unit)}\n`;
    }
  }
  return { files, planted };
}

/** Runs each fault at each position, keeps the logs in `folder`, and returns the cases. */
export function capture(given, folder) {
  const project = { units: 24, ...given };
  // One place to run in, so that compilers reuse their work.
  const root = join(folder, 'checkout');
  const cwd = join(root, project.dir);
  const cases = [];
  for (const faultIndex of project.faults.keys()) {
    for (const position of Object.keys(POSITIONS)) {
      const { files, planted } = layOut(project, faultsByUnit(project, faultIndex, position));
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), `${text}\n`);
      }
      const path = join(folder, `${faultIndex}-${position}.log`);
      const log = openSync(path, 'w');
      const { status } = spawnSync('sh', ['-c', project.run], { cwd, env: ENV, stdio: ['ignore', log, log] });
      closeSync(log);
      if (status === 0 || status === 127) throw new Error(`${project.run} exited ${status}. See ${path}`);
      cases.push({ tool: project.tool, position, log: { path, start: 0, dir: project.dir, root }, planted });
      // Emptied rather than removed: the excerpt looks for the files that a log names.
      for (const path of Object.keys(files)) writeFileSync(join(cwd, path), '');
    }
  }
  return cases;
}
