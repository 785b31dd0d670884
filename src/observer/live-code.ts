// Which of a module's top-level statements can matter to someone who takes only some of its exports.
import { getOrMake } from '../runtime/model/get-or-make.js';
import type { Foreign } from './wrap.js';

/** Vite calls this once for each export, with a function that reads it. */
export const EXPORT_FUNCTION = '__vite_ssr_exportName__';

interface Statement {
  text: string;
  /** The names that it binds, if it does nothing else when the module loads. */
  declares?: string[];
  exports?: string;
}

function isInertClass({ superClass, decorators, body }: Foreign): boolean {
  const isInert = (member: Foreign): boolean =>
    !member.computed &&
    !member.decorators?.length &&
    (member.type === 'MethodDefinition' || (member.type === 'PropertyDefinition' && !member.static));
  return !superClass && !decorators?.length && body.body.every(isInert);
}

/** Earlier in the module. Reading any other name may throw. */
type IsDeclared = (name: string) => boolean;

function isInertValue(node: Foreign, isDeclared: IsDeclared): boolean {
  switch (node?.type) {
    case 'ClassExpression':
      return isInertClass(node);
    case 'Identifier':
      return isDeclared(node.name);
    case 'ArrayExpression':
      return node.elements.every((element: Foreign) => isInertValue(element, isDeclared));
    case 'ObjectExpression':
      return node.properties.every(
        ({ type, computed, value }: Foreign) => type === 'Property' && !computed && isInertValue(value, isDeclared),
      );
    default:
      return !node || /^(?:Literal|FunctionExpression|ArrowFunctionExpression)$/.test(node.type);
  }
}

function declaredBy(node: Foreign, isDeclared: IsDeclared): string[] | undefined {
  switch (node.type) {
    case 'EmptyStatement':
      return [];
    case 'FunctionDeclaration':
      return [node.id.name];
    case 'ClassDeclaration':
      return isInertClass(node) ? [node.id.name] : undefined;
    case 'VariableDeclaration': {
      const isInert = ({ id, init }: Foreign): boolean => id.type === 'Identifier' && isInertValue(init, isDeclared);
      const isPlain = !node.kind.includes('using') && node.declarations.every(isInert);
      return isPlain ? node.declarations.map(({ id }: Foreign) => id.name) : undefined;
    }
    default:
      return undefined;
  }
}

/** A module as Vite has transformed it for a test. */
export class LiveCode {
  private readonly statements: Statement[] = [];
  private readonly byName = new Map<string, Statement[]>();

  /** `program` is the ESTree of `code`. */
  constructor(code: string, program: Foreign) {
    for (const node of program.body) {
      const { callee, arguments: args } = node.expression ?? {};
      const text = code.slice(node.start, node.end);
      const statement: Statement =
        callee?.name === EXPORT_FUNCTION
          ? { text, declares: [], exports: `${args[0].value}` }
          : { text, declares: declaredBy(node, (name) => this.byName.has(name)) };
      this.statements.push(statement);
      for (const name of statement.declares ?? []) getOrMake(this.byName, name, () => []).push(statement);
    }
  }

  /**
   * What runs on load, these exports, and every declaration that any of them names, even in a string. Of the other
   * exports only the names are left, which anyone can list.
   */
  textFor(used: string[]): string {
    const isRoot = ({ declares, exports }: Statement): boolean => !declares || used.includes(exports as string);
    const live = new Set(this.statements.filter(isRoot));
    for (const { text } of live) {
      // Either can spell a name that the text does not show.
      if (/\beval\b|\\u/.test(text)) return this.statements.map((one) => one.text).join('\n');
      for (const [word] of text.matchAll(/[$\p{ID_Continue}\u200c\u200d]+/gu))
        for (const statement of this.byName.get(word) ?? []) live.add(statement);
    }
    return this.statements.flatMap((one) => (live.has(one) ? one.text : (one.exports ?? []))).join('\n');
  }
}
