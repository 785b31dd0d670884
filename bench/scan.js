import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { edit, greenRepo } from './fixtures.js';
import { SIZES } from './make-repo.js';
import { race } from './measure.js';
import { amount } from './table.js';

/** Five imports, and then code with a string or two in every ninth line. */
function withImports(app, file, body) {
  const near = [1, 2, 3].map((step) => `import { value } from '../d${step}/f${(file + step * 7) % 80}.js';\n`);
  const named = [`import { use } from 'dep${file % 5}';\n`, "import { join } from 'node:path';\n"];
  const lines = body
    .split(/(?<=\n)/)
    .map((line, at) => (at % 9 ? line : `use('name ${at}', join(app, 'f${app}.json'));\n`));
  return [...near, ...named, ...lines].join('');
}

export function scan() {
  const shape = { ...SIZES.L, decorate: withImports };
  const root = greenRepo('L-imports', shape);
  const memos = join(root, '.snuff/memo');
  const forget = () => {
    for (const name of readdirSync(memos)) if (/^(scan-|reach$|answer-)/.test(name)) rmSync(join(memos, name));
  };
  const why = { cwd: root, argv: ['bin/snuff', 'why', 'app000'] };
  amount('L with imports: the first scan', race([{ ...why, before: forget }], 3)[0], 'ms');
  amount('L with imports: `why` after one edit', race([{ ...why, before: () => edit(root, shape, 1) }], 5)[0], 'ms');
}
