import { journal, puppetRepo, setStep } from '../support/puppets.js';

/** Like an incremental compiler, it writes what its sources give and removes nothing. */
export const COPY = 'mkdir -p dist && cp -R src/. dist';

/** `app` passes when `lib/dist/main.js` is there and not marked `incompatible`. */
export function libRepo(t, { build = COPY, lib = {}, files = {}, manifest } = {}) {
  const ignored = 'dist/\nout/\n.env\n*.log\n*.tsbuildinfo\nnode_modules/\n';
  const repo = puppetRepo(
    t,
    { app: { needs: ['lib'] }, lib },
    { manifest, files: { '.gitignore': ignored, ...files } },
  );
  setStep(repo, 'lib', 'build', build);
  setStep(repo, 'app', 'test', 'cat ../lib/dist/main.js && ! grep -q incompatible ../lib/dist/main.js');
  return repo.commit();
}

let edits = 0;

/** Gives `app` content that it never had, so that it has to run. */
export function editApp(repo) {
  return repo.write({ 'app/src/main.js': `run(${++edits}, 'edit');\n` });
}

/** Runs a script, and returns its result with how often `lib` was built. */
export function counted(repo, script = 'bin/ci', args = [], options = {}) {
  journal(repo);
  const result = repo.run(script, args, options);
  return { ...result, builds: journal(repo).filter((line) => line === 'lib build').length };
}

/** The files under a folder, with their text. */
export function filesIn(repo, folder) {
  const paths = repo.has(folder) ? repo.run('find', ['.', '-type', 'f'], { cwd: folder }).stdout : '';
  return Object.fromEntries(
    (paths.match(/(?<=^\.\/).+/gm) ?? []).sort().map((path) => [path, repo.read(`${folder}/${path}`)]),
  );
}

/** By the path that each had in the checkout. */
export function backupsIn(repo) {
  return Object.fromEntries(
    Object.entries(filesIn(repo, '.snuff/backups')).map(([path, text]) => [path.replace(/^.*?\//, ''), text]),
  );
}
