import { relative, resolve } from 'node:path';
import type { Workspace } from '../../fingerprint/workspace.js';
import { USUAL_BASE_BRANCH } from '../../git/base-branch.js';
import { textsOf } from '../../git/file-content.js';
import { digestOf } from '../../model/digest.js';
import { MANIFEST_NAMES, STOP_SETTINGS } from '../../model/layout.js';
import { positiveVariable } from '../../model/numbers.js';
import type { StopSettings } from '../../model/project.js';
import { UserError } from '../../model/user-error.js';
import { statOf, tryRead } from '../../state/disk.js';
import { readMemo, writeMemo } from '../../state/memo.js';
import type { TurnWork } from './turn-work.js';

const DEFAULTS: StopSettings = {
  gate_quality_checks: true,
  gate_uncommitted_changes: true,
  gate_unpushed_commits: true,
  gate_pr_rebase: true,
  base_branch_default: USUAL_BASE_BRANCH,
  protected_branches: ['trunk', 'main', 'release', 'master'],
  github_timeout_seconds: 3,
};

/** The files' settings and the POST_TURN_ variables. */
export interface Settings extends StopSettings {
  baseRef?: string;
  alwaysFetch: boolean;
  driver: string;
  programs: { make: string; netsuke: string };
  maxOutput?: number;
}

type Layer = Partial<StopSettings> | null;

/** `earlier` holds, by path, the texts to read in place of the disk's. */
async function readLayers(
  stateDir: string,
  paths: (string | undefined)[],
  earlier: Map<string, string | undefined>,
): Promise<Layer[]> {
  const present = paths.map((path) => (path && (earlier.has(path) || statOf(path)) ? path : undefined));
  if (!present.some(Boolean)) return [];
  const texts = present.map((path) => path && (earlier.get(path) ?? tryRead(path)));
  const key = digestOf([present, texts]);
  const memo = readMemo<{ key: string; layers: Layer[] }>(stateDir, 'stop');
  if (memo?.key === key) return memo.layers;
  const { readStopSettings } = await import('../../config/parsers.js');
  const layers = present.map((path, index) => (path ? readStopSettings(path, texts[index]) : null));
  writeMemo(stateDir, 'stop', { key, layers });
  return layers;
}

async function stopBlockOf(path: string, text: string): Promise<Layer | undefined> {
  const { readManifest } = await import('../../config/parsers.js');
  try {
    return readManifest(path, text).manifest.stop;
  } catch {
    // The turn may have been about mending it.
    return null;
  }
}

/**
 * Key by key: `--config`, then `stop:`, the repo's TOML, the user's TOML and the defaults. The repo's files are read as
 * the turn found them, so that it cannot switch its own check off.
 */
export async function loadSettings(
  { repo, tree, project }: Workspace,
  config?: string,
  work?: TurnWork,
): Promise<Settings> {
  const { env } = process;
  // A harness starts the hook in whatever folder the agent is in, so a relative path is also tried from the root.
  const given = config && [resolve(config), resolve(repo.root, config)].find((path) => statOf(path));
  if (config !== undefined && !given) throw new UserError(`--config: there is no file "${config}". Fix the path`);
  const own = [...MANIFEST_NAMES, STOP_SETTINGS, relative(repo.root, given ?? '')];
  const edited = own.filter((path) => work?.changed.includes(path));
  const texts = await textsOf(
    repo,
    tree,
    edited.map((path) => work?.before.get(path)),
  );
  const earlier = new Map(edited.map((path, at) => [`${repo.root}/${path}`, texts[at]]));
  const [manifest = ''] = edited;
  const stop = MANIFEST_NAMES.includes(manifest) ? await stopBlockOf(manifest, texts[0] ?? '') : project.stop;
  const [user, inRepo, explicit] = await readLayers(
    repo.stateDir,
    [
      `${env.XDG_CONFIG_HOME || `${env.HOME}/.config`}/post-turn-quality-stop-hook/config.toml`,
      `${repo.root}/${STOP_SETTINGS}`,
      given,
    ],
    earlier,
  );
  const driver = env.POST_TURN_BUILD_DRIVER?.trim().toLowerCase() || 'auto';
  if (!/^(auto|netsuke|make)$/.test(driver)) {
    throw new UserError(`POST_TURN_BUILD_DRIVER is "${driver}". Use auto, netsuke or make`);
  }
  return {
    ...DEFAULTS,
    ...user,
    ...inRepo,
    ...stop,
    ...explicit,
    baseRef: env.POST_TURN_BASE_REF || undefined,
    alwaysFetch: /^\s*(1|true|yes)\s*$/i.test(env.POST_TURN_ALWAYS_FETCH ?? ''),
    driver,
    programs: { make: env.POST_TURN_MAKE_BIN || 'make', netsuke: env.POST_TURN_NETSUKE_BIN || 'netsuke' },
    maxOutput: positiveVariable('POST_TURN_MAX_OUTPUT_CHARS'),
  };
}
