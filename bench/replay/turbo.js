import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { put } from '../make-repo.js';
import { turbo } from '../peers.js';
import { Clone } from './clone.js';

const OWN_SETTINGS = ['turbo.json', 'turbo.jsonc', '.config/turbo.json', '.config/turbo.jsonc'];
const SETTINGS = '.turbo/replay.json';
const WITHOUT_OWN_SETTINGS = { tasks: { build: { dependsOn: ['^build'], outputs: ['dist/**', 'build/**'] } } };

const INSTALLS = {
  'pnpm-lock.yaml': ['pnpm', 'install', '--frozen-lockfile'],
  'bun.lock': ['bun', 'install', '--frozen-lockfile'],
  'yarn.lock': ['yarn', 'install', '--frozen-lockfile'],
  'package-lock.json': ['npm', 'ci'],
};

/** Runs turbo with the settings given, or else the repo's own. A task that those lack gets the usual ones. */
export class TurboClone extends Clone {
  constructor(source, root, first, { tasks, filter = [], settings }) {
    super(source, root, first);
    this.tasks = tasks;
    this.filters = filter.map((one) => `--filter=${one}`);
    this.settings = settings;
    put(root, '.git/info/exclude', '.turbo/\n');
  }

  #firstOf(names) {
    return names.find((name) => existsSync(join(this.root, name)));
  }

  advance(commit) {
    this.moveTo(commit);
    const own = this.settings ?? this.#firstOf(OWN_SETTINGS);
    const { pipeline, ...settings } = own ? parse(readFileSync(resolve(this.root, own), 'utf8')) : WITHOUT_OWN_SETTINGS;
    const usual = this.tasks.map((task) => [task, task.startsWith('//#') ? {} : { dependsOn: ['^build'] }]);
    put(this.root, SETTINGS, { ...settings, tasks: { ...Object.fromEntries(usual), ...(settings.tasks ?? pipeline) } });
    this.commit();
  }

  get install() {
    const lockfile = this.#firstOf(Object.keys(INSTALLS));
    if (!lockfile) throw new Error(`${this.at} has none of ${Object.keys(INSTALLS).join(', ')}`);
    return INSTALLS[lockfile];
  }

  contender(...flags) {
    const { argv, ...rest } = turbo(this.root, { task: this.tasks });
    // Loose, so that its tasks get the same variables as ours.
    const local = [`--root-turbo-json=${SETTINGS}`, '--cache=local:rw', '--ui=stream', '--env-mode=loose'];
    return { ...rest, argv: [...argv, ...local, ...this.filters, ...flags] };
  }
}
