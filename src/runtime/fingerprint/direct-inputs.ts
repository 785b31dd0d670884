import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import type { Inputs, Tool } from '../model/check.js';
import { digest } from '../model/digest.js';
import type { LocalInput } from '../model/outcome.js';
import type { FingerprintParts } from '../model/pass.js';
import { isWithin, nameOf } from '../model/paths.js';
import type { Side } from '../model/reach.js';
import { inReach } from '../model/scope.js';
import type { Scope } from '../model/snapshot.js';
import { tryRead } from '../state/disk.js';
import { SCRIPT } from './tool-versions.js';
import { isHarmless, setVariables } from './variables.js';
import type { View } from './view.js';

/** Where packages come from, and the tokens for that. These differ between machines, and change no result. */
const DOWNLOAD_SETTINGS =
  /^\[(?:source|registr|net\b|http\b|term\b|credential)[\s\S]*?(?=^\[|(?![\s\S]))|^(?:GO(?:\w*PROXY|\w*SUM\w*|PRIVATE|INSECURE|AUTH|PATH|BIN|\w*CACHE|TOOLCHAIN)=|#).*/gm;

/** What one check adds to a fingerprint, apart from those that it depends on. */
export interface DirectInputs {
  parts: FingerprintParts;
  isPrivate: boolean;
  local: LocalInput[];
}

function digestVariables(view: View, inputs: Inputs, side: Side): [FingerprintParts['variables'], isPrivate: boolean] {
  const named = view.reachOf(inputs, side)?.variables.map(([name]) => name) ?? [];
  const digests: FingerprintParts['variables'] = {};
  let isPrivate = false;
  const declared = inputs.variables.flatMap((name) => (name.includes('*') ? setVariables([name]) : name));
  for (const name of [...declared, ...setVariables([...(inputs.toolVariables ?? []), ...named])].sort()) {
    const value = process.env[name];
    if (value === undefined) continue;
    // A path in the checkout means the same in another.
    digests[name] = digest(`${name}=${value.replaceAll(view.repo.root, '.')}`);
    isPrivate ||= !isHarmless(name, value);
  }
  return [digests, isPrivate];
}

/** The programs that its text names and that no install provides. An unknown one counts by its bytes. */
export function namedTools(view: View, inputs: Inputs, side: Side): Tool[] {
  const names = view.reachOf(inputs, side)?.programs.map(([name]) => name) ?? [];
  return names
    .filter((name) => !inputs.tools.some((tool) => tool.name === name) && view.tools.isOnMachine(name, inputs.dir))
    .map((name) => ({ name, versionArgs: [] }));
}

export async function directInputs(view: View, inputs: Inputs, side: Side): Promise<DirectInputs> {
  const { repo, tree, files } = view;
  const reach = view.reachOf(inputs, side);
  const digestScopes = (scopes: Scope[]): Promise<string> => view.config.digestOf(scopes, inputs.dir, reach);
  const { unseen } = view.foundFor(inputs, side);
  const local = view.localInputsOf(inputs, side);
  const [variables, hasPrivateVariable] = digestVariables(view, inputs, side);
  const parts: FingerprintParts = {
    files: (view.isApp(inputs) && reach?.files) || (await digestScopes(inputs.own)),
    shared: await digestScopes(view.sharedScopesOf(inputs, side)),
    settings: inputs.settings,
    upstream: {},
    ignored: {},
    variables,
    tools: {},
    platform: `${process.platform} ${process.arch}`,
  };
  for (const path of [...unseen, ...local.files].sort()) {
    const content = files.of(resolve(repo.root, path));
    if (content) parts.ignored[isAbsolute(path) && inputs.files.includes(path) ? nameOf(path) : path] = content;
  }
  for (const name of inputs.userSettings ?? []) {
    const settings = tryRead(`${homedir()}/${name}`)?.replace(DOWNLOAD_SETTINGS, '').trim();
    if (settings) parts.tools[`~/${name}`] = digest(settings);
  }
  const hasUnseenFile = Object.keys(parts.ignored).length > 0;
  for (const { name, version } of local.packages) parts.tools[`${name}, installed by hand,`] = version || 'present';
  // Steps that could not see part of their files vouch for less than those in a full checkout.
  for (const gap of tree.absent) {
    if (inputs.own.some((scope) => inReach(scope, gap) || isWithin(scope.path, gap))) parts.ignored[gap] = 'absent';
  }
  const tools = [...inputs.tools, ...namedTools(view, inputs, side)];
  const versions = await Promise.all(tools.map((tool) => view.tools.of(tool, inputs.dir)));
  for (const [index, tool] of tools.entries()) parts.tools[tool.name] = versions[index] as string;
  const isPrivate = hasUnseenFile || hasPrivateVariable || versions.some((text) => text.startsWith(SCRIPT));
  return {
    parts,
    isPrivate,
    local: [
      ...local.sources.map((name): LocalInput => ({ kind: 'ignored file', name })),
      ...local.packages.map(
        ({ name, isAltered }): LocalInput => ({ kind: isAltered ? 'altered package' : 'package', name }),
      ),
    ],
  };
}
