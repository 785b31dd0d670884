import { puppetRepo } from '../support/puppets.js';

export const REF = 'refs/snuff/passes/v2';

/** A `puppetRepo` pushed to a bare remote, with ways to clone that and to look into the shared ref. */
export function team(t, apps, options) {
  const repo = puppetRepo(t, apps, options);
  const remote = repo.at(repo.addRemote());
  const publish = () => repo.commit().git('push', '-q', 'origin', 'main');
  publish();
  const text = () => remote.run('git', ['cat-file', 'blob', `${REF}:passes.jsonl`]).stdout;
  const store = (input, ...args) => remote.run('git', args, { input }).stdout.trim();
  return {
    repo,
    remote,
    publish,
    text,
    clone: (name) => repo.clone(name, remote.root),
    records: () => (text().match(/.+/g) ?? []).map((line) => JSON.parse(line)),
    /** Replaces the shared file. A line is text, or a value to write as JSON. */
    plant(lines) {
      const content = lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
      const tree = store(`100644 blob ${store(content, 'hash-object', '-w', '--stdin')}\tpasses.jsonl\n`, 'mktree');
      remote.git('update-ref', REF, store('Planted', 'commit-tree', tree));
    },
  };
}

/** Runs `share`, which must succeed, and returns its JSON. */
export function share(repo, ...args) {
  const result = repo.run('bin/snuff', ['share', ...args, '--json']);
  if (result.status !== 0) throw new Error(result.output);
  return JSON.parse(result.stdout);
}
