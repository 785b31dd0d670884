import { basename, join, resolve } from 'node:path';

const PLACE = /([\w./@-]+\.\w+)(?::|\(|", line )(\d+)/g;

/** Every [path, line] in `lines`. ESLint prints a path on a line of its own, above `line:column` rows. */
function placesIn(lines) {
  let heading = '';
  return lines.flatMap((text) => {
    if (/^\S+\.\w+$/.test(text)) heading = text;
    const row = /^\s+(\d+):\d+\s/.exec(text);
    if (row) return [[heading, Number(row[1])]];
    return [...text.matchAll(PLACE)].map(([, path, line]) => [path, Number(line)]);
  });
}

function sameName([path, line], fault) {
  return line === fault.line && basename(path) === basename(fault.path);
}

/**
 * Whether `shown` holds the first error: of the planted faults, the one whose place the whole log names first.
 * `found` takes any path with the right file name; `opens` wants one that opens from the repo root.
 */
export function score(shown, whole, { planted, log }) {
  const [first] = placesIn(whole).flatMap((place) => planted.filter((fault) => sameName(place, fault)));
  if (!first || !shown.some((line) => line.includes(first.message))) return { found: false, opens: false };
  const paths = planted
    .filter((fault) => fault.unit === first.unit)
    .flatMap((fault) => placesIn(shown).flatMap((place) => (sameName(place, fault) ? [[place[0], fault.path]] : [])));
  return {
    found: paths.length > 0,
    opens: paths.some(([path, wanted]) => resolve(log.root, path) === join(log.root, wanted)),
  };
}
