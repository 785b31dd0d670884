import { basename } from 'node:path';

/** Every line number in `lines`, with the text up to its file's name. ESLint puts the name above `line:column` rows. */
function placesIn(lines) {
  let heading = '';
  return lines.flatMap((text) => {
    if (/^\S.*\.\w+$/.test(text)) heading = text;
    const row = /^\s+(\d+):\d+\s/.exec(text);
    if (row) return { upToName: heading, line: Number(row[1]) };
    const numbers = [...text.matchAll(/(?::|\(|", line |, line )(\d+)/g)];
    return numbers.map((found) => ({ upToName: text.slice(0, found.index), line: Number(found[1]) }));
  });
}

function names({ upToName, line }, fault) {
  return line === fault.line && upToName.endsWith(basename(fault.path));
}

function opens({ upToName }, fault, root) {
  if (!upToName.endsWith(fault.path)) return false;
  const before = upToName.slice(0, -fault.path.length);
  return before.endsWith(`${root}/`) || /(^|[\s('"])(\.\/)?$/.test(before);
}

/**
 * Whether `shown` holds the first error: of the planted faults, the one whose place the whole log names first.
 * `found` takes any path with the right file name; `opens` wants one that opens from the repo root, or is absolute.
 */
export function score(shown, whole, { planted, log }) {
  const [first] = placesIn(whole).flatMap((place) => planted.filter((fault) => names(place, fault)));
  if (!first || !shown.some((line) => line.includes(first.message))) return { found: false, opens: false };
  const verdicts = planted
    .filter((fault) => fault.unit === first.unit)
    .flatMap((fault) => placesIn(shown).flatMap((place) => (names(place, fault) ? opens(place, fault, log.root) : [])));
  return { found: verdicts.length > 0, opens: verdicts.includes(true) };
}
