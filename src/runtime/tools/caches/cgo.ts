import { homedir } from 'node:os';
import { digestOf } from '../../model/digest.js';
import type { Entry, Snapshot } from '../../model/snapshot.js';
import { tryRead } from '../../state/disk.js';

const C_FILE = /\.(?:[ch](?:c|h|pp|xx)?|mm?|in[cl]|[it]pp|def|a)$/;

/** What `go env -w` has set, which the variable would displace. */
function savedFlags(): string | undefined {
  const { GOENV, XDG_CONFIG_HOME } = process.env;
  const folder =
    process.platform === 'darwin'
      ? `${homedir()}/Library/Application Support`
      : XDG_CONFIG_HOME || `${homedir()}/.config`;
  return tryRead(GOENV || `${folder}/go/env`)?.match(/^CGO_CPPFLAGS=(.*)/m)?.[1];
}

/**
 * Go keys a compiled package on the files in its own folder and on the C compiler's flags, but not on what those files
 * include. So a digest of all the C among the inputs becomes a flag.
 */
export function cgoVariables(snapshot: Snapshot, inputs: () => Pick<Entry, 'path' | 'id'>[]): Record<string, string> {
  const files = snapshot.named(['go.mod']).length > 0 ? inputs() : [];
  const sources = files.filter(({ path }) => C_FILE.test(path)).map(({ path, id }) => `${path} ${id}`);
  if (sources.length === 0 || !files.some(({ path }) => path.endsWith('.go'))) return {};
  const flag = `-DSNUFF_C_INPUTS_${digestOf([...new Set(sources)].sort()).replace(/\W/g, '_')}`;
  return { CGO_CPPFLAGS: [process.env.CGO_CPPFLAGS || savedFlags(), flag].filter(Boolean).join(' ') };
}
