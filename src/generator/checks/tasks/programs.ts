import { inDir } from '../../../runtime/model/paths.js';
import { captures } from '../../../runtime/stacks/manifest-values.js';
import { enterFolder } from '../read-shell.js';
import { commandText, literal, UNKNOWN } from '../shell-words.js';
import { allFound, type Runner, splitOptions, valuesOf } from './task.js';

/** A shell script of the repo's, or `sh -c`. */
export const shellScripts: Runner = (program, { words, cwd }, files) => {
  const isShell = /^(?:(?:ba|z|da)?sh|source)$/.test(program) || words[0]?.value === '.';
  const { options, rest } = isShell ? splitOptions(words.slice(1), /^-\w*[co]$/, true) : { options: [], rest: words };
  const [inline] = valuesOf(options, /^-\w*c$/);
  const command = commandText(words);
  if (inline)
    return [{ call: { runner: 'file', dir: cwd, name: inline }, command, bodies: [inline], args: rest.slice(1) }];
  const [script, ...args] = rest;
  if (!script || !(isShell || script.value.includes('/')) || valuesOf(options, /^-n$/).length > 0) return undefined;
  const path = enterFolder(cwd, script.value);
  // A package manager writes such a script for each program that it installs.
  const isWrapper = /^(?:mvn|gradle)$/.test(program) || /(?:^|\/)node_modules\//.test(path);
  const text = isWrapper || path.startsWith('..') ? undefined : files.text(path);
  if (text === undefined || !(isShell || /^#!.*\b(?:ba|z|da)?sh\b/.test(text))) return undefined;
  return [{ call: { runner: 'file', dir: cwd, name: path }, command, bodies: [text], args, file: path }];
};

/** A Rakefile is a program, so only its default task is looked up. The others are known by their names. */
export const rake: Runner = (program, { words, cwd }, files) => {
  const named = words.slice(1).filter(({ value }) => !/^-|=/.test(value));
  if (program !== 'rake' || (named.length === 1 && named[0]?.value !== 'default')) return undefined;
  const text = files.text(inDir(cwd, 'Rakefile')) ?? '';
  const lists = captures(text, /^\s*task\(? *[:'"]?default['"]?(?::| *=>) *((?:%[iw])?[[(][^\])]*|.*)/gm);
  const byDefault = lists.flatMap(
    (list) => list.replace(/^%[iw]|#.*| (?:do|if|unless)\b.*/g, '').match(/\w[\w:]*/g) ?? [],
  );
  const names = named.length > 1 ? named.map(({ value }) => value) : byDefault;
  const tasks = names.length === 0 && /load_tasks/.test(text) ? ['test'] : names;
  if (tasks.length === 0) return undefined;
  const bodies = tasks.map((name) => `bundle exec rake ${literal(name).text}`);
  return [
    {
      call: { runner: 'rake', dir: cwd, name: 'default' },
      command: `bundle exec rake ${commandText(named)}`.trim(),
      bodies,
    },
  ];
};

/** So is a noxfile. Its calls of `session.run` say which tools it uses, and the rest of it stays unknown. */
export const nox: Runner = (program, { words, cwd }, files) => {
  const text = program === 'nox' ? files.text(inDir(cwd, 'noxfile.py')) : undefined;
  if (text === undefined) return undefined;
  const sessions = new Map(
    text
      .split(/^(?=@(?:nox\.)?session)/m)
      .filter((code) => code.startsWith('@'))
      .map((code) => [(/^[^:]*name=["']([\w-]+)/.exec(code) ?? /def (\w+)/.exec(code))?.[1], code]),
  );
  const asked = words
    .slice(1)
    .flatMap(({ value }) => [...sessions.keys()].filter((name) => value === name || value.startsWith(`${name}-`)));
  const byDefault = captures(/options\.sessions *= *([[(][^\])]*)/.exec(text)?.[1], /["']([\w-]+)/g);
  const names = [asked, byDefault, [...sessions.keys()]].find((some) => some.length > 0) ?? [];
  return allFound(
    names.map((name = '') => {
      const calls = captures(sessions.get(name), /session\.run\(((?:\s*["'][^"'\n]*["'],?)+)/g);
      const bodies = calls.map((call) => commandText(captures(call, /["']([^"']*)["']/g).map(literal)));
      return {
        call: { runner: 'python-task', dir: cwd, name },
        command: `nox -s ${name}`,
        bodies: bodies.length > 0 ? bodies : [UNKNOWN],
        isPartial: true,
      };
    }),
  );
};
