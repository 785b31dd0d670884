import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { put } from './make-repo.js';
import { turbo } from './peers.js';
import { Clone } from './replay-clone.js';

const OWN_SETTINGS = ['turbo.json', 'turbo.jsonc', '.config/turbo.json', '.config/turbo.jsonc'];
const SETTINGS = '.turbo/replay.json';
const WITHOUT_OWN_SETTINGS = { tasks: { build: { dependsOn: ['^build'], outputs: ['dist/**', 'build/**'] } } };

const INSTALLS = {
  'pnpm-lock.yaml': ['pnpm', 'install', '--frozen-lockfile'],
  'bun.lock': ['bun', 'install', '--frozen-lockfile'],
  'yarn.lock': ['yarn', 'install', '--frozen-lockfile'],
  'package-lock.json': ['npm', 'ci'],
};

/** Runs turbo with the repo's own settings. A task that those lack gets the usual ones. */
export class TurboClone extends Clone {
  constructor(source, root, first, { tasks, apps }) {
    super(source, root, first);
    this.tasks = tasks;
    this.filters = apps
      ? [`--filter=./${apps}`, ...(tasks.some((task) => task.startsWith('//#')) ? ['--filter=//'] : [])]
      : [];
    put(root, '.git/info/exclude', '.turbo/\n');
  }

  #firstOf(names) {
    return names.find((name) => existsSync(join(this.root, name)));
  }

  advance(commit) {
    this.moveTo(commit);
    const own = this.#firstOf(OWN_SETTINGS);
    const { pipeline, ...settings } = own ? parse(readFileSync(join(this.root, own), 'utf8')) : WITHOUT_OWN_SETTINGS;
    const usual = this.tasks.map((task) => [task, task.startsWith('//#') ? {} : { dependsOn: ['^build'] }]);
    put(this.root, SETTINGS, { ...settings, tasks: { ...Object.fromEntries(usual), ...(settings.tasks ?? pipeline) } });
    this.commit();
  }

  get install() {
    const lockfile = this.#firstOf(Object.keys(INSTALLS));
    if (!lockfile) throw new Error(`${this.at} has none of ${Object.keys(INSTALLS).join(', ')}`);
    return { cwd: this.root, argv: INSTALLS[lockfile] };
  }

  contender(...flags) {
    const [task, ...others] = this.tasks;
    const { argv, ...rest } = turbo(this.root, { task });
    const local = [`--root-turbo-json=${SETTINGS}`, '--cache=local:rw', '--ui=stream'];
    return { ...rest, argv: [...argv, ...others, ...local, ...this.filters, ...flags] };
  }
}
