import { POLICY_DIR, STATE_DIR } from './layout.js';

const INSTALLS = /^(?:node_modules|\.?venv|Pods|\.yarn|\.pnp\..*|\.tox|.*\.egg-info)$/;
const CACHES =
  /^(?:\.git|\.?te?mp|logs?|storage|\.?coverage.*|htmlcov|\.nyc_output|\.turbo|\.nx|\.wireit|\.vite|\.tap|\.idea|\.vscode|\.flow-states|\.DS_Store|__pycache__)$|cache$|\.(?:log|pid|sock|lock|sw.|db|sqlite3?)(?:-\w+)?$/i;

/** A compiler keeps these up to date itself. */
export const COMPILER_FOLDERS = ['target', '.build'];
/** A dev server writes these, as well as a build. */
export const DEV_SERVER_FOLDERS = ['.next', '.nuxt', '.svelte-kit', '.astro', '.expo', '.docusaurus', '.angular'];

/** For the name of an ignored file or folder: an install, a cache, a report, or what a running program leaves. */
export function isLitter(name: string): boolean {
  return INSTALLS.test(name) || CACHES.test(name) || name === STATE_DIR || name === POLICY_DIR;
}

/** The same, or a folder that only a tool writes in. Nobody keeps a source there. */
export function isToolMade(name: string): boolean {
  return isLitter(name) || COMPILER_FOLDERS.includes(name) || DEV_SERVER_FOLDERS.includes(name);
}

/** The same, less the plain words that people also give to a folder of sources, which a common rule then ignores. */
export function isNeverSource(name: string): boolean {
  return isToolMade(name) && !/^(?:te?mp|logs?|storage|coverage|target|[a-z]\w*cache|cache)$/i.test(name);
}
