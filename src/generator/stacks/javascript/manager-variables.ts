import { CODE } from '../../../runtime/stacks/javascript-tests.js';
import { type PackageApp, textsOf } from './package.js';

/** Such code behaves differently unless a package manager starts it, as the script that it was written for. */
export function readsManagerVariables(app: PackageApp): boolean {
  return textsOf(app, (path) => CODE.test(path)).some((code) =>
    /\benv(?:\??\.|\[["'])(?:npm_(?:package|lifecycle|config|execpath)|INIT_CWD)/.test(code),
  );
}
