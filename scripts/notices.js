import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The licence of every library that esbuild put in a bundle. Libraries with the same terms share one copy of them. */
export function noticesFor(metafile) {
  const bundled = Object.values(metafile.outputs).flatMap((output) =>
    Object.entries(output.inputs).flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? [path] : [])),
  );
  const folders = bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const holdersByTerms = new Map();
  for (const folder of new Set(['.', ...folders.sort()])) {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} is bundled but ships no licence file`);
    const text = readFileSync(join(folder, file), 'utf8');
    const termsStart = Math.max(0, text.search(/Permission (is hereby|to use)|Redistribution and use/));
    const terms = text.slice(termsStart).trim().replace(/\s+/g, ' ');
    const copyright = text.slice(0, termsStart).match(/^.*(copyright|\(c\)|©).*$/gim) ?? [];
    const holder = [`${name} (${license})`, ...copyright.map((line) => `  ${line.trim()}`)].join('\n');
    holdersByTerms.set(terms, [...(holdersByTerms.get(terms) ?? []), holder]);
  }
  return [...holdersByTerms].map(([terms, holders]) => `${holders.join('\n')}\n\n${terms}\n`).join('\n---\n\n');
}
