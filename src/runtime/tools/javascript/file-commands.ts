// What build scripts do around their tools: clear a folder first, and copy a file into it afterwards.
import { BUILDS, type ToolTraits } from '../tool.js';
import { unquote, without } from './shell-words.js';
import { BUILT_OUTPUT } from './tool-call.js';

/** Undefined for any other command, and for one that writes outside the usual folders of outputs. */
export function fileCommandTraits([program = '', ...args]: string[]): ToolTraits | undefined {
  const paths = without(args, /^-(?:[rRfpav]+|-recursive|-force)$/).map(unquote);
  const copies = program === 'cp';
  if (!(copies || /^(?:rm|rimraf|premove|mkdir)$/.test(program)) || paths.some((path) => path[0] === '-'))
    return undefined;
  const written = copies ? paths.slice(-1) : paths;
  if (!written.every((path) => BUILT_OUTPUT.test(path) && !/\.\.|\$/.test(path))) return undefined;
  return copies ? BUILDS : { ...BUILDS, neverReads: 'prose' };
}
