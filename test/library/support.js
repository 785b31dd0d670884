import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { makeRepo, PROJECT } from '../support/repo.js';
import { needs } from '../support/toolchain.js';

const SHELLS = { dash: ['dash'], bash: ['bash', '--posix'], busybox: ['busybox', 'sh'] };

export const APP = 'apps/[my] web';

/** A command that prints its arguments, for `words` to read. */
export const SHOW = String.raw`printf '%s\0'`;
export const words = ({ stdout }) => stdout.split('\0').slice(0, -1);

/**
 * Runs `check(t, setUp)` under each shell. `setUp(files)` makes a repo with the library and an app that holds `files`;
 * its `step(body, args, options)` runs a script with that body, from the app's folder unless `options.cwd` is set.
 */
export function inEveryShell(t, title, check, programs = []) {
  for (const [name, [shell, ...first]] of Object.entries(SHELLS)) {
    t.test(`${title}, under ${name}`, needs(shell, ...programs), async (t) => {
      const setUp = (files = {}, dir = APP, scripts = `${dir}/bin`) => {
        const repo = makeRepo(t, Object.fromEntries(Object.entries(files).map(([at, text]) => [`${dir}/${at}`, text])));
        cpSync(join(PROJECT, 'templates/lib'), repo.path('bin/_lib'), { recursive: true });
        repo.step = (body, args = [], { name = 'test', as, ...options } = {}) => {
          const header = `. "$(dirname "$0")/${scripts.replace(/[^/]+/g, '..')}/bin/_lib/step.sh"`;
          repo.write({ [`${scripts}/${name}`]: `#!/bin/sh\n${header}\n${body}\n` });
          return repo.run(shell, [...first, as ?? repo.path(`${scripts}/${name}`), ...args], { cwd: dir, ...options });
        };
        return repo;
      };
      await check(t, setUp);
    });
  }
}
