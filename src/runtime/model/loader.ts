/**
 * A statement that every entry to the runtime runs first. Its files are CommonJS with no extension, which newer versions
 * of Node would load as ES modules under `"type": "module"`. It holds no single quote, so that sh can quote it.
 */
export const LOAD_AS_COMMONJS = 'require.extensions[".js"]=(m,f)=>m._compile(require("fs").readFileSync(f,"utf8"),f);';
