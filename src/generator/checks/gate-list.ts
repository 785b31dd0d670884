import { isDeepStrictEqual } from 'node:util';
import { appId, REPO_CHECK_ID } from '../../runtime/model/layout.js';
import { ROOT } from '../../runtime/model/paths.js';
import { shellQuote } from '../../runtime/model/shell-quote.js';
import type { Adoption, PlannedGate } from './fate.js';

/** A command as it would be typed at the repo root. */
export function atRoot(cwd: string | undefined, command: string): string {
  const line = command.replace(/\s*\n\s*/g, ' ').replace(/'\$unknown'|\$unknown/g, '…');
  return cwd === undefined || cwd === ROOT ? line : `cd ${shellQuote(cwd)} && ${line}`;
}

/** The manifest's gates, and the new ones under names that no gate or app has. */
export class GateList {
  readonly added: Adoption['gates'] = [];
  private readonly taken: Set<string>;

  constructor(
    private readonly stored: PlannedGate[],
    appDirs: string[],
  ) {
    this.taken = new Set([REPO_CHECK_ID, ...stored.map(({ name }) => name), ...appDirs.map(appId)]);
  }

  /** The gate that runs this command. Unless `isExact`, the user may have given it more options or more commands. */
  find({ run, cwd = ROOT, paths, env = {} }: Omit<PlannedGate, 'name'>, isExact = false): PlannedGate | undefined {
    // The user may have taken a variable out of a gate that we wrote.
    const hasVariables = (gate: PlannedGate): boolean =>
      this.stored.includes(gate)
        ? Object.entries(env).every(([name, value]) => `${gate.env?.[name] ?? value}` === `${value}`)
        : isDeepStrictEqual(gate.env ?? {}, env);
    const isHere = (gate: PlannedGate): boolean => (gate.cwd ?? ROOT) === cwd && hasVariables(gate);
    const isSame = (gate: PlannedGate): boolean =>
      gate.run === run &&
      (!run.includes('{files}') ||
        `${gate.paths}` === `${paths}` ||
        (this.stored.includes(gate) && gate.paths?.[0] === paths?.[0]));
    const isEdited = (gate: PlannedGate): boolean =>
      !isExact && ` ${gate.run} `.replace(/\s+/g, ' ').includes(` ${run} `);
    const all = [...this.stored, ...this.added.map(({ entry }) => entry)];
    return (
      all.find((gate) => isHere(gate) && isSame(gate)) ?? this.stored.find((gate) => isHere(gate) && isEdited(gate))
    );
  }

  add(gate: PlannedGate, why: string): PlannedGate {
    const stem = gate.name.replace(/[^\p{L}\p{N}_.:-]+/gu, '-');
    let name = stem;
    for (let count = 2; this.taken.has(name); count++) name = `${stem}-${count}`;
    this.taken.add(name);
    const entry = { ...gate, name };
    this.added.push({ entry, why });
    return entry;
  }
}
