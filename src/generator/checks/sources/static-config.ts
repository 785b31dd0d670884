import { type AnyNode, type Program, parse } from 'acorn';

/** Stands for a value that only running the file could give. */
export const COMPUTED = Symbol('computed');

/** A function of a list of files, as the commands that it returns. They have `{files}` where it puts the names. */
export class FilesFunction {
  constructor(readonly returns: unknown) {}
}

const FILE_LIST = Symbol('files');
type Names = Map<string, unknown>;

function joined(parts: unknown[]): unknown {
  return parts.every((part) => typeof part === 'string') ? parts.join('') : COMPUTED;
}

function evaluate(node: AnyNode | null | undefined, names: Names): unknown {
  const inner = (one: AnyNode | null | undefined): unknown => evaluate(one, names);
  switch (node?.type) {
    case 'Literal':
      return node.value;
    case 'Identifier':
      return names.get(node.name) ?? COMPUTED;
    case 'TemplateLiteral':
      return joined(
        node.quasis.flatMap(({ value, tail }, index) => [value.cooked, tail ? '' : inner(node.expressions[index])]),
      );
    case 'BinaryExpression':
      return node.operator === '+' ? joined([inner(node.left), inner(node.right)]) : COMPUTED;
    case 'ArrayExpression':
      return node.elements.flatMap((one) => (one?.type === 'SpreadElement' ? inner(one.argument) : [inner(one)]));
    case 'ObjectExpression': {
      const entries = node.properties.map((one) =>
        one.type === 'Property'
          ? [!one.computed && one.key.type === 'Identifier' ? one.key.name : inner(one.key), inner(one.value)]
          : [],
      );
      return entries.every(([key]) => typeof key === 'string') ? Object.fromEntries(entries) : COMPUTED;
    }
    case 'ArrowFunctionExpression':
    case 'FunctionExpression': {
      const [parameter] = node.params;
      const own: Names = new Map(parameter?.type === 'Identifier' ? [...names, [parameter.name, FILE_LIST]] : names);
      const { body } = node;
      return new FilesFunction(body.type === 'BlockStatement' ? resultOf(body.body, own) : evaluate(body, own));
    }
    case 'CallExpression': {
      const { callee, arguments: args } = node;
      if (callee.type === 'Identifier') return callee.name === 'defineConfig' ? inner(args[0]) : COMPUTED;
      const isJoin =
        callee.type === 'MemberExpression' && callee.property.type === 'Identifier' && callee.property.name === 'join';
      return isJoin && inner(callee.object) === FILE_LIST && inner(args[0]) === ' ' ? '{files}' : COMPUTED;
    }
    default:
      return COMPUTED;
  }
}

/** What a module exports or a function returns, where only declarations come before. */
function resultOf(statements: Program['body'], names: Names): unknown {
  for (const statement of statements) {
    if (statement.type === 'ExportDefaultDeclaration') return evaluate(statement.declaration, names);
    if (statement.type === 'ReturnStatement') return evaluate(statement.argument, names);
    if (statement.type === 'VariableDeclaration') {
      for (const { id, init } of statement.declarations)
        if (id.type === 'Identifier') names.set(id.name, evaluate(init, names));
    } else if (statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression') {
      const { left, right } = statement.expression;
      const isExport =
        left.type === 'MemberExpression' && left.property.type === 'Identifier' && left.property.name === 'exports';
      return isExport ? evaluate(right, names) : COMPUTED;
    } else if (!/^(?:Import|Function)Declaration$/.test(statement.type) && !('directive' in statement)) break;
  }
  return COMPUTED;
}

const TYPES =
  /^import\s[^;]*?\btype\b[^;]*?from\s.*|\s(?:satisfies|as) [\w.]+(?=;?\s*$)|(?<=^const \w+): [\w.]+|(?<=\(\w+): (?:readonly )?string\[\]/gm;

/** The default export of a JavaScript or TypeScript file, as far as it can be read without running it. */
export function staticExport(path: string, text: string): unknown {
  try {
    const source = path.endsWith('ts') ? text.replace(TYPES, '') : text;
    return resultOf(parse(source, { ecmaVersion: 'latest', sourceType: 'module' }).body, new Map());
  } catch (error) {
    if (error instanceof SyntaxError) return COMPUTED;
    throw error;
  }
}
