/**
 * A statement that every entry to the runtime runs first. Its files are CommonJS with no extension, which newer versions
 * of Node would load as ES modules under `"type": "module"`. They use the entry's `require`, since their own would parse
 * the repo's package.json, which may have comments. It holds no single quote, so that sh can quote it.
 */
export const LOAD_AS_COMMONJS =
  'require.extensions[".js"]=(m,f)=>{m.require=(id)=>require(id[0]=="."?m.path+"/"+id:id);m._compile(require("fs").readFileSync(f,"utf8"),f)};';

/** Another such statement. Under Git Bash, Node is a Windows program, with no process groups and no executable bit. */
export const REFUSE_WINDOWS =
  'if(process.platform=="win32")console.error("create-snuff-bins does not run on Windows itself. Use WSL: wsl --install"),process.exit(2);';
