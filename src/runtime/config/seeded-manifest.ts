import { isSeq, visit, type YAMLMap } from 'yaml';
import { parseLoosely } from './loose-yaml.js';
import type { Seed } from './seed-gates.js';

const EXAMPLE = `# No checks were found. Add some:
#  - name: test
#    run: ./run-tests.sh
`;

/** The text of a manifest with `seeds` as its gates. Of `kept`, everything stays but the gates that are not manual. */
export function seededManifest(path: string, seeds: Seed[], schema?: string, kept?: string): string {
  const header = `${schema ? `# yaml-language-server: $schema=${schema}\n` : ''}# What "done" means here. snuff runs every gate.\n`;
  const isJson = path.endsWith('.json');
  const { document } = parseLoosely(path, kept ?? (isJson ? '{}' : `${header}\ngates:\n`));
  const old = document.get('gates');
  const gates = document.createNode(seeds);
  visit(gates, {
    Seq(key, node) {
      node.flow = key === 'value';
    },
  });
  const manual = isSeq<YAMLMap>(old) ? old.items.filter((gate) => gate.get?.('manual')) : [];
  gates.items.unshift(...(manual as never[]));
  if (gates.items.length > 0 || isJson) document.set('gates', gates);
  else if (kept) document.delete('gates');
  if (isJson) return `${JSON.stringify(document.toJS(), null, 2)}\n`;
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }) + (kept || seeds.length > 0 ? '' : EXAMPLE);
}
