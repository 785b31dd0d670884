import { isPair, type Scalar, visit } from 'yaml';
import { parseLoosely } from '../../runtime/config/loose-yaml.js';
import { appDirOf } from '../../runtime/config/resolve-apps.js';
import { keepingLineEnds } from '../../runtime/state/edit-text.js';
import type { Moves } from '../detect/moved-apps.js';

/** The keys whose values are paths from the repo root. */
const PATH_KEYS = /^(apps > .+ > (paths|inputs)|gates > (cwd|paths|inputs|each))$/;
const NEEDS_KEYS = /^(apps > .+|gates) > needs$/;

function movedPath(pattern: string, moves: Moves): string | undefined {
  const [, lead = '', path = ''] = /^(!?(?:\.?\/)?)(.*)$/s.exec(pattern) ?? [];
  const [old] = [...moves.keys()].filter((dir) => `${path}/`.startsWith(`${dir}/`)).sort((a, b) => b.length - a.length);
  return old && `${lead}${moves.get(old)}${path.slice(old.length)}`;
}

function spelled(value: string, { type }: Scalar): string {
  return type === 'PLAIN' && /^[a-z_./][\w./*-]*$/i.test(value) ? value : JSON.stringify(value);
}

/** The manifest with each moved app under its new folder, wherever it is named. No other byte changes. */
export function followMoves(path: string, saved: string, moves: Moves): string {
  if (moves.size === 0) return saved;
  return keepingLineEnds(saved, (text) => {
    const changes: [start: number, end: number, text: string][] = [];
    visit(parseLoosely(path, text).document, {
      Scalar(role, node, parents) {
        const keys = parents.flatMap((parent) => (isPair(parent) ? `${parent.key}` : [])).join(' > ');
        const value = `${node.value}`;
        const namesApp = role === 'key' ? keys === `apps > ${value}` : NEEDS_KEYS.test(keys);
        const namesPath = role !== 'key' && PATH_KEYS.test(keys);
        const moved = namesApp ? moves.get(appDirOf(value)) : namesPath && movedPath(value, moves);
        if (moved && node.range) changes.push([node.range[0], node.range[1], spelled(moved, node)]);
      },
    });
    return changes.reduceRight((edited, [start, end, word]) => edited.slice(0, start) + word + edited.slice(end), text);
  });
}
