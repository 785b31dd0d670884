// Finds what would not work on macOS, whose sh is bash 3.2 and whose tools are BSD's. shfmt does the parsing.
import { spawnSync } from 'node:child_process';
import { needs } from './toolchain.js';

/** The one-letter flags that macOS and Linux agree on. Of these tools, only grep has long flags on both. */
const FLAGS = {
  awk: 'Ffv',
  basename: '',
  cat: 'nu',
  chmod: 'Rrwx',
  cp: 'fLPpR',
  cut: 'bcdfs',
  date: 'u',
  dirname: '',
  echo: '',
  env: 'iu',
  grep: 'ABCEFHILRcefhilmnoqrsvwx',
  head: 'cn',
  ln: 'fns',
  ls: 'AadLlt',
  mkdir: 'mp',
  mktemp: 'du',
  mv: 'fn',
  readlink: 'n',
  rm: 'Rfr',
  sed: 'Eefn',
  sort: 'kmnortuz',
  tail: 'cn',
  touch: 'acmrt',
  tr: 'Ccds',
  uniq: 'cdu',
  wc: 'clmw',
  // Apple's ignores -r, and never runs a command with no input.
  xargs: '0EILnPrst',
};
const TAKES_A_VALUE = {
  awk: 'Ffv',
  cut: 'bcdf',
  env: 'u',
  grep: 'ABCefm',
  head: 'cn',
  sed: 'ef',
  sort: 'kot',
  tail: 'cn',
  xargs: 'EILnPs',
};
const MISSING =
  /^(declare|flock|local|mapfile|md5sum|nproc|readarray|realpath|setsid|sha\d+sum|shuf|source|stat|tac|timeout)$/;
const RUNS_ITS_OPERANDS = /^(command|env|exec|xargs)$/;
const GNU_FIND = /^-(executable|printf|readable|regextype|writable|xtype)$/;
const GNU_SED = /\\[+?|bsSwW<>]/;

function* nodesOf(node) {
  if (typeof node !== 'object' || node === null) return;
  yield node;
  for (const inner of Object.values(node)) yield* nodesOf(inner);
}

/** A word's text, with `$` for each expansion. */
function textOf({ Parts = [] }) {
  return Parts.map((part) =>
    part.Type === 'DblQuoted' ? textOf(part) : /^(Lit|SglQuoted)$/.test(part.Type) ? (part.Value ?? '') : '$',
  ).join('');
}

function* commandFaults([name, ...words]) {
  if (MISSING.test(name)) yield `macOS lacks ${name}, or has another`;
  if (name === 'find') yield* words.filter((word) => GNU_FIND.test(word)).map((word) => `find ${word} is GNU's`);
  if (
    name === 'sed' &&
    words.some((word) => !word.startsWith('-') && GNU_SED.test(word.replace(/\\\\/g, '')) && !/^-\w*E/.test(words[0]))
  )
    yield "this escape in sed is GNU's";
  if (name === 'sh' && /^-\w*c$/.test(words[0])) yield* unportable(words[1]);
  while (Object.hasOwn(FLAGS, name) && /^-./.test(words[0] ?? '')) {
    const flag = words.shift();
    if (flag === '--') break;
    if (flag.startsWith('--')) {
      if (name !== 'grep') yield `${name} ${flag} is GNU's`;
      continue;
    }
    const letters = [...flag.slice(1)];
    const valued = letters.findIndex((letter) => TAKES_A_VALUE[name]?.includes(letter));
    for (const letter of valued < 0 ? letters : letters.slice(0, valued))
      if (!FLAGS[name].includes(letter)) yield `${name} -${letter} is not the same on macOS`;
    if (valued === letters.length - 1) words.shift();
  }
  if (RUNS_ITS_OPERANDS.test(name)) yield* commandFaults(words.filter((word) => !/^\w+=/.test(word)));
}

/** Bash 3.2 finds the end of `$( )` by counting quotes and brackets, without parsing what is inside. */
function* substitutionFaults(substitution, source) {
  for (const node of nodesOf(substitution)) {
    const before = node.Patterns && `${source.subarray(0, node.Patterns[0].Pos.Offset)}`;
    if (before && !/\(\s*$/.test(before)) yield 'a case pattern in $( ) needs its leading ( in bash 3.2';
    const body = node.Hdoc ? textOf(node.Hdoc) : (node.Hash && node.Text) || '';
    const count = (character) => body.split(character).length - 1;
    if (count("'") % 2 || count('"') % 2 || count('(') !== count(')'))
      yield 'a here-document or comment in $( ) needs paired quotes and brackets in bash 3.2';
  }
}

/** What is wrong with a sh script, each as `line: reason`. */
export function unportable(script) {
  const { status, stdout, stderr } = spawnSync('shfmt', ['--posix', '--to-json'], {
    input: script,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) return [`not POSIX sh: ${stderr.trim()}`];
  return [...nodesOf(JSON.parse(stdout))].flatMap((node) => {
    const words = node.Type === 'CallExpr' ? (node.Args ?? []).map(textOf) : [];
    const faults = [
      ...(words.length > 0 ? commandFaults(words) : []),
      ...(node.Type === 'CmdSubst' && !node.Backquotes ? substitutionFaults(node, Buffer.from(script)) : []),
    ];
    if (words[0] === '[[') faults.push('not POSIX sh: [[');
    if (words[0] === 'trap' && words[1] !== '-' && words.slice(2).some((word) => /^(EXIT|0)$/.test(word)))
      faults.push('under an EXIT trap, bash 3.2 exits 0 on an unset variable');
    return faults.map((fault) => `${node.Pos.Line}: ${fault}`);
  });
}

/** `scripts` is `{ name: text }`. Await it. */
export function assertPortable(t, scripts) {
  return t.test('runs on macOS', needs('shfmt'), async (t) => {
    for (const [name, text] of Object.entries(scripts)) t.strictSame(unportable(text), [], name);
  });
}
