import { posix } from 'node:path';
import { type Command, parse, type Statement, type SyntaxNode } from 'unbash';
import { getOrMake } from '../../runtime/model/get-or-make.js';
import { CHECKOUT, expandWord, fromFolder, type ShellScope, UNKNOWN, type Word, wordValue } from './shell-words.js';

/** One call of a program in a piece of shell. */
export interface ShellCommand {
  words: Word[];
  cwd: string;
  /** The variables that the shell itself has exported to it. */
  env: Record<string, string>;
  /** The files that its output is sent to. */
  writes: string[];
  mayFail: boolean;
  /** The loop, condition or pipeline that it is part of. Taken out of that, it would not give the same verdict. */
  within?: { text: string; cwd: string };
}

interface Position {
  scope: ShellScope;
  exported: Record<string, string>;
  mayFail: boolean;
  within?: ShellCommand['within'];
}

/** At the end of a pipeline, these only show or store what the first command prints. */
const PASSES_ON = /^(?:tee|cat|xcpretty|xcbeautify|go-junit-report|tparse|gotestfmt|tap-\w+|faucet)$/;

/** The parser computes these when they are first asked for, so they are not among a node's own keys. */
const LAZY_KEYS = ['parts', 'script', 'value', 'elements', 'index', 'expression', 'initialize', 'test', 'update'];
/** A comparison of two fixed words, as a matrix's values leave them. */
const FIXED_TEST = /^\[\[? +(["']?)([\w.+-]*)\1 +(!=|==?) +(["']?)([\w.+-]*)\4 +\]\]?$/;

export function enterFolder(cwd: string, folder: string): string {
  const path = posix.join(folder.startsWith('/') ? '/' : posix.join(CHECKOUT, cwd), folder, '.');
  return posix.relative(CHECKOUT, path) || '.';
}

function childrenOf(node: object): SyntaxNode[] {
  const values = [...Object.values(node), ...LAZY_KEYS.map((key) => Reflect.get(node, key))];
  return [...new Set(values.flat())].filter((value) => typeof value?.type === 'string');
}

class ShellReader {
  readonly commands: ShellCommand[] = [];
  readonly functions = new Set<string>();
  /** All the commands of one node are within the same object. */
  private readonly wholes = new Map<SyntaxNode, ShellCommand['within']>();

  constructor(private readonly source: string) {}

  private nested(node: SyntaxNode, at: Position): Position {
    const whole = () => ({ text: this.source.slice(node.pos, node.end), cwd: at.scope.cwd });
    return { ...at, within: at.within ?? getOrMake(this.wholes, node, whole) };
  }

  private assign(name: string, value: string, { scope, within }: Position): void {
    // Which branch is taken is not known, so what was set before it stands.
    if (!within || !scope.variables[name]) scope.variables[name] = value;
  }

  private simple(node: Command, at: Position): void {
    const { scope } = at;
    const substitutes = /\$\(|`|<\(/.test(this.source.slice(node.pos, node.end));
    const countBefore = this.commands.length;
    if (substitutes) for (const child of childrenOf(node)) this.walk(child, this.nested(node, at));
    const name = node.name?.value;
    const declares = name === undefined || /^(?:export|local|readonly|declare)$/.test(name);
    const env = { ...at.exported };
    for (const one of [...node.prefix, ...(declares ? node.args : [])]) {
      if (one.type !== 'Assignment') continue;
      const value = one.value.type === 'Word' ? wordValue(one.value, scope) : UNKNOWN;
      if (declares) this.assign(one.name, value, at);
      if (name === 'export') at.exported[one.name] = value;
      env[one.name] = value;
    }
    if (declares) return;
    const words = [node.name, ...node.args].flatMap((word) => (word?.type === 'Word' ? expandWord(word, scope) : []));
    if (/^(?:cd|pushd)$/.test(name)) {
      scope.cwd = enterFolder(scope.cwd, words.at(-1)?.value ?? UNKNOWN);
      return;
    }
    const writes = node.redirects.flatMap((one) =>
      one.type === 'Redirect' && /^&?>[>|]?$/.test(one.operator) && one.target ? wordValue(one.target, scope) : [],
    );
    for (const [key, value] of Object.entries(env)) env[key] = fromFolder(scope.cwd, value);
    const within = this.commands.length > countBefore && words.some(({ value }) => value.includes(UNKNOWN));
    this.commands.push({
      words,
      cwd: scope.cwd,
      env,
      writes: writes.map((path) => fromFolder(scope.cwd, path)),
      mayFail: at.mayFail,
      within: within ? this.nested(node, at).within : at.within,
    });
  }

  private sequence(statements: readonly Statement[], at: Position): void {
    const start = at.scope.cwd;
    for (const statement of statements) {
      if (/^(?:popd|cd -)(?:\s|$)/.test(this.source.slice(statement.pos, statement.end))) at.scope.cwd = start;
      else this.walk(statement.command, statement.background ? this.nested(statement, at) : at);
    }
  }

  /** What an `if` runs, when its conditions compare only fixed words. */
  private branchTaken(node: SyntaxNode): SyntaxNode[] | undefined {
    if (node.type !== 'If') return undefined;
    for (const { clause, then } of [node, ...(node.elif ?? [])]) {
      const [, , left, operator, , right] = FIXED_TEST.exec(this.source.slice(clause.pos, clause.end)) ?? [];
      if (!operator) return undefined;
      if ((left === right) !== (operator === '!=')) return [then];
    }
    return node.else ? [node.else] : [];
  }

  walk(node: SyntaxNode, at: Position): void {
    const branch = this.branchTaken(node);
    const textOf = (inner: SyntaxNode | undefined): string => this.source.slice(inner?.pos, inner?.end);
    const apart = (): Position => ({ ...at, scope: { ...at.scope, variables: { ...at.scope.variables } } });
    if (branch) for (const body of branch) this.walk(body, at);
    else if (node.type === 'Command') this.simple(node, at);
    else if (node.type === 'Script' || node.type === 'CompoundList') this.sequence(node.commands, at);
    else if (node.type === 'Subshell') this.walk(node.body, apart());
    else if (node.type === 'CommandExpansion' && node.script) this.walk(node.script, apart());
    else if (node.type === 'BraceGroup') this.walk(node.body, at);
    else if (node.type === 'AndOr') {
      const fallback = node.operators.indexOf('||');
      const isForgiven = fallback >= 0 && /^(?:true|:|exit 0|echo [^;]*)$/.test(textOf(node.commands.at(-1)));
      const isFinal = fallback < 0 || isForgiven || /\b(?:exit|false)\b/.test(textOf(node.commands[fallback + 1]));
      const inner = isFinal ? { ...at, mayFail: at.mayFail || isForgiven } : this.nested(node, at);
      for (const command of node.commands) this.walk(command, inner);
    } else if (node.type === 'Pipeline') {
      const isShown = node.commands
        .slice(1)
        .every((one) => one.type === 'Command' && PASSES_ON.test(`${one.name?.value}`));
      const isPlain = isShown && !node.prefixes.some(({ type }) => type === 'Negation');
      for (const command of node.commands) this.walk(command, isPlain ? at : this.nested(node, at));
    } else {
      if (node.type === 'Function') this.functions.add(node.name.value);
      if (node.type === 'For') at.scope.variables[node.name.value] = UNKNOWN;
      for (const child of childrenOf(node)) this.walk(child, this.nested(node, at));
    }
  }
}

/** Every call of a program in the text, on any of its branches. Undefined when it is not sh or bash. */
export function readShell(text: string, scope: ShellScope): ShellCommand[] | undefined {
  const script = parse(text);
  if (script.errors?.length) return undefined;
  const reader = new ShellReader(text);
  reader.walk(script, { scope: { ...scope, variables: { ...scope.variables } }, exported: {}, mayFail: false });
  return reader.commands.filter(({ words: [first] }) => first && !reader.functions.has(first.value));
}
