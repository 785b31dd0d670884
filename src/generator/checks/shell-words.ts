import { posix } from 'node:path';
import type { DoubleQuotedChild, Word as ParsedWord, WordPart } from 'unbash';
import { shellQuote } from '../../runtime/model/shell-quote.js';

/** One word of a command: what the program gets, and how to write it in sh. A glob stays a glob in both. */
export interface Word {
  value: string;
  text: string;
}

/** What the shell knows at some point of a script. */
export interface ShellScope {
  /** From the repo root. */
  cwd: string;
  variables: Record<string, string>;
  /** The script's own file, if it is one. */
  file?: string;
  args: Word[];
}

/** Stands for the checkout's absolute path while variables are filled in. */
export const CHECKOUT = '/@checkout';
/** Stands for a value that only a run could tell. */
export const UNKNOWN = '$unknown';

export function literal(value: string): Word {
  return { value, text: value === '{files}' || /^--?[\w-]+=[\w./,:-]*$/.test(value) ? value : shellQuote(value) };
}

export function commandText(words: Word[]): string {
  return words.map(({ text }) => text).join(' ');
}

/** With the checkout's path made relative to `cwd`. */
export function fromFolder(cwd: string, value: string): string {
  return value.replace(/\/@checkout[^\s:]*/g, (path) => posix.relative(posix.join(CHECKOUT, cwd), path) || '.');
}

/** The ways in which a script asks where it is. */
function placeAskedBy(command: string, { cwd, file }: ShellScope): string {
  if (/rev-parse --show-toplevel/.test(command)) return CHECKOUT;
  if (file && /\$\{?(?:0|BASH_SOURCE)/.test(command)) {
    const ups = (command.match(/dirname/g)?.length ?? 0) + (command.match(/\/\.\./g)?.length ?? 0);
    return posix.join(CHECKOUT, file, '../'.repeat(ups), '.');
  }
  return /^(?:\$\(|`)\s*pwd\s*[)`]$/.test(command) ? posix.join(CHECKOUT, cwd) : UNKNOWN;
}

function variable(name: string, scope: ShellScope): string | undefined {
  if (name === 'PWD') return posix.join(CHECKOUT, scope.cwd);
  if (name === '@' || name === '*') return scope.args.map(({ value }) => value).join(' ');
  if (name === '0') return scope.file && posix.join(CHECKOUT, scope.file);
  return /^\d$/.test(name) ? (scope.args[Number(name) - 1]?.value ?? '') : scope.variables[name];
}

function fill(part: WordPart | DoubleQuotedChild, scope: ShellScope): string {
  switch (part.type) {
    case 'DoubleQuoted':
      return part.parts.map((inner) => fill(inner, scope)).join('');
    case 'SimpleExpansion':
      return variable(part.text.slice(1), scope) ?? part.text;
    case 'ParameterExpansion': {
      const { operation, parameter } = part;
      const value = variable(parameter, scope);
      if (!operation) return value ?? `$${parameter}`;
      if (operation.type === 'Default' && /[-=]/.test(operation.operator))
        return value || wordValue(operation.operand, scope);
      return operation.type === 'Remove' && value && part.text.endsWith('%/*}') ? posix.dirname(value) : UNKNOWN;
    }
    case 'CommandExpansion':
      return placeAskedBy(part.text, scope);
    case 'ArithmeticExpansion':
    case 'ProcessSubstitution':
    case 'LocaleString':
      return UNKNOWN;
    default:
      return 'value' in part ? part.value : part.text;
  }
}

export function wordValue(word: ParsedWord, scope: ShellScope): string {
  return word.parts ? word.parts.map((part) => fill(part, scope)).join('') : word.value;
}

const isExpansion = ({ type }: { type: string }): boolean =>
  /(?:Simple|Parameter|Command|Arithmetic)Expansion/.test(type);

/** The words that it becomes, once variables are filled in and split. */
export function expandWord(word: ParsedWord, scope: ShellScope): Word[] {
  if (/^"?\$\{?[@*]\}?"?$/.test(word.text)) return scope.args;
  const parts = word.parts ?? [];
  const isSplit = parts.some(isExpansion);
  const isFilled = isSplit || parts.some((part) => part.type === 'DoubleQuoted' && part.parts.some(isExpansion));
  if (!isFilled && !word.text.includes(CHECKOUT)) return [{ value: word.value, text: word.text }];
  const value = fromFolder(scope.cwd, wordValue(word, scope));
  const hasGlob = parts.some(({ type }) => type === 'Glob');
  return (isSplit ? value.split(/\s+/).filter(Boolean) : [value]).map((one) =>
    (hasGlob || isSplit) && /^[\w./*?-]+$/.test(one) ? { value: one, text: one } : literal(one),
  );
}
