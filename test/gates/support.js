import { join } from 'node:path';
import { journal } from '../support/puppets.js';
import { makeRepo } from '../support/repo.js';

/** A gate that notes in the journal that it ran, and then runs `more.run`. */
export function gate(name, { run = 'true', ...more } = {}) {
  return { name, run: `echo '${name}' >>"$JOURNAL"; ${run}`, ...more };
}

/** A committed repo with no generated scripts. `manifest` is its text, its data, or a list of gates. */
export function gateRepo(t, manifest, files = {}) {
  const repo = makeRepo(t, { 'snuff.yaml': Array.isArray(manifest) ? { gates: manifest } : manifest, ...files });
  repo.env.JOURNAL = join(repo.outside, 'journal');
  repo.env.OUTSIDE = repo.outside;
  return repo.commit('Start');
}

/** The gates that a call runs, sorted. */
export function ranBy(repo, args, options) {
  journal(repo);
  repo.snuff(args, options);
  return journal(repo).sort();
}

export function json(repo, args = [], options = {}) {
  return JSON.parse(repo.snuff([...args, '--json'], options).stdout);
}

/** `{ name: 'pass' | 'skip reason' | 'fail reason' }`. */
export function verdicts(repo, args, options) {
  const { gates, error } = json(repo, args, options);
  if (error) throw new Error(error);
  return Object.fromEntries(
    gates.map((row) => [row.name, row.status === 'pass' ? 'pass' : `${row.status} ${row.reason}`]),
  );
}

/** Output without what differs from run to run. */
export function steady(text) {
  return text.replace(/\d+\.\ds/g, 'Ts').replace(/@[0-9a-f]{7}/, '@SHA');
}
