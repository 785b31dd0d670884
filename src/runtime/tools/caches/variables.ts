import { BLACK_CACHE } from './python.js';

/** Switches off the caches that we cannot keep in step, and holds the others to the places where we look for them. */
export function cacheVariables(root: string): Record<string, string | undefined> {
  // Go keys a test's result on this variable, and passes over a setting that it does not know. Unlike -count=1 in
  // GOFLAGS, it does not displace the flags that `go env -w` has set.
  const goDebug = [process.env.GODEBUG, `snuffrun=${Date.now()}`].filter(Boolean).join();
  return {
    GODEBUG: goDebug,
    BABEL_DISABLE_CACHE: '1',
    RUFF_NO_CACHE: 'true',
    BLACK_CACHE_DIR: `${root}/${BLACK_CACHE}`,
    MYPY_CACHE_DIR: '.mypy_cache',
    PYTHONPYCACHEPREFIX: undefined,
  };
}
