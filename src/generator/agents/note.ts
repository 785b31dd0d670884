import { join } from 'node:path';
import type { Agent } from '../../runtime/hooks/agent/agents.js';
import { DESCRIPTORS } from '../../runtime/hooks/agent/descriptors.js';
import { claudeInstructions, type Entry, NOTE_HEADING } from '../../runtime/hooks/agent/wiring.js';
import { statOf, tryRead } from '../../runtime/state/disk.js';

export const NOTE_MARKER = '<!-- create-snuff-bins -->';

const BULLETS = {
  changed: 'After you edit files, run `CALL`.',
  ci: 'Before you commit, run `CALL`, and fix what is red.',
  dependencies: 'After you change a version, run `CALL`. Never edit a lockfile.',
};

const RULES = [
  'Never loosen a check to pass it: no lower bar, exemption, skipped test or suppression, unless you are asked to.',
  'Never use `--no-verify`. If the policy denies a command, follow its next step; only a person can sign off.',
];

/** Adds the rules below the last of our bullets, unless the note has one of them. */
export function withRules(text: string): string {
  if (RULES.some((rule) => text.includes(rule))) return text;
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const at = text.lastIndexOf(NOTE_MARKER) + NOTE_MARKER.length;
  return text.slice(0, at) + RULES.map((rule) => `${end}- ${rule} ${NOTE_MARKER}`).join('') + text.slice(at);
}

/** `taken` holds the root scripts whose names the repo uses for its own. */
export function noteBullets(taken: string[]): string[] {
  return Object.entries(BULLETS).map(([phase, bullet]) =>
    bullet.replace('CALL', taken.includes(`bin/${phase}`) ? `bin/_dispatch ${phase}` : `bin/${phase}`),
  );
}

/** Takes out the bullets that nobody edited, and the heading if nothing else is under it. */
export function withoutNote(text: string): string {
  const everyScript = Object.keys(BULLETS).map((phase) => `bin/${phase}`);
  const ours = [...noteBullets([]), ...noteBullets(everyScript), ...RULES].map(
    (bullet) => `- ${bullet} ${NOTE_MARKER}`,
  );
  const lines = text.split(/(?<=\n)/);
  const isOurs = (line = ''): boolean => ours.includes(line.trimEnd());
  const isBlank = (line?: string): boolean => line?.trim() === '';
  const first = lines.findIndex(isOurs);
  if (first < 0) return text;
  const [before, after] = [lines.slice(0, first), lines.slice(first).filter((line) => !isOurs(line))];
  if (isBlank(before.at(-1)) && (after.length === 0 || isBlank(after[0]))) before.pop();
  if (before.at(-1)?.trimEnd() === NOTE_HEADING && /^\s*(#+ |$)/.test(after.join(''))) {
    before.pop();
    if (isBlank(before.at(-1))) before.pop();
  }
  return [...before, ...after].join('');
}

/** Gemini reads the files that `context.fileName` names, in place of its own. */
export function instructionFiles(agent: Agent, settings: Entry): string[] {
  const named = [(settings.context as Entry | undefined)?.fileName]
    .flat()
    .filter((name) => /^[\w.-]+\.\w+$/.test(`${name}`));
  return agent === 'gemini' && named.length > 0 ? (named as string[]) : DESCRIPTORS[agent].instructions;
}

/** The file that takes this harness's note. */
export function noteFile(root: string, agent: Agent, settings: Entry): string {
  if (agent === 'claude') {
    const [path, start] = claudeInstructions(root);
    const importsAgents = start && /^@(\.\/)?AGENTS\.md\s*$/m.test(tryRead(join(root, path)) ?? start);
    return importsAgents ? 'AGENTS.md' : path;
  }
  const files = instructionFiles(agent, settings);
  return files.find((path) => statOf(join(root, path))) ?? (files.at(-1) as string);
}
