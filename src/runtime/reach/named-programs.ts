import { capturesIn } from '../stacks/reach/language.js';

/** The first word of a command, after any variables and any word that only starts another program. */
const COMMAND =
  /(?:^|[;&|(])[ \t]*(?:(?:if|then|else|do|!|exec|env|time|need|with_flags|\w+=\S*|each_(?:changed_)?file(?: +'[^']*')+)[ \t]+)*([a-z][\w+-]*)(?=[ \t]|$)/gm;
const SPAWN =
  /\((?=[\s["'`])(?<=(?:spawn|exec|run|Popen|call|output|Command|new|system)(?:a|File|Sync|FileSync)?\()\s*\[?\s*["'`]([a-z][\w+-]*)["'` ]/g;

/** The shell's own words, POSIX's utilities, and what every fingerprint has or none needs. */
const COMMON = new Set(
  `awk basename bash break case cat cd chmod cmp command comm continue cp cut date diff dirname do done du echo elif else
  env esac eval exec exit export expr false fi find for git grep gzip head id if kill ln local ls mkdir mkfifo mktemp mv
  nohup npx od printenv printf ps pwd read readlink realpath return rm rmdir sed seq set sh shift sleep sort stat sudo
  tail tar tee test then time timeout touch tr trap true type ulimit uname uniq unset until wait wc which while xargs
  yes`.split(/\s+/),
);

/** Words that may be programs. Only those that are found on PATH count. */
export function programsInShell(text: string): string[] {
  return capturesIn(text, COMMAND).filter((word) => !COMMON.has(word));
}

export function programsInCode(text: string): string[] {
  return capturesIn(text, SPAWN).filter((word) => !COMMON.has(word));
}
