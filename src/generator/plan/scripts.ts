import { PHASES, type Phase } from '../../runtime/model/check.js';
import { ROOT_SCRIPTS } from '../../runtime/model/layout.js';
import { mark } from '../../runtime/model/marker.js';
import { nameOf } from '../../runtime/model/paths.js';
import { templatesOf } from '../stacks/index.js';
import type { PlannedApp } from './plan.js';
import { render } from './render.js';

const PURPOSES: Record<Phase, { root: string; app: string }> = {
  ci: {
    root: 'Format, lint, build and test the apps that changed. Run it before each commit.',
    app: 'Format, lint, build and test this app, unless this content has already passed.',
  },
  changed: {
    root: 'Format, lint and test the files changed since the last commit.',
    app: "Format, lint and test this app's files that changed since the last commit.",
  },
  format: { root: 'Format the selected apps.', app: 'Format this app, or only the paths given.' },
  lint: { root: 'Lint the selected apps.', app: 'Lint this app, or only the paths given.' },
  build: { root: 'Build the selected apps.', app: 'Prove that this app builds.' },
  test: { root: 'Test the selected apps.', app: "Run this app's tests, or only the paths given." },
  dependencies: {
    root: "Refresh every app's lockfile, and install it.",
    app: 'Refresh the lockfile and install it. With --install, only install what is locked.',
  },
};

function wayUp(folder: string): string {
  return folder.replace(/[^/]+/g, '..');
}

/** The commands of each of an app's stacks in turn, after the `use` and `leave_out` lines that they share. */
function joinBodies(bodies: string[]): string {
  const texts = [...new Set(bodies.map((body) => body.trim()))].filter(Boolean);
  const lines = texts.flatMap((text) => text.split('\n'));
  const stacks = new Set(lines.flatMap((line) => /^use (.+)/.exec(line)?.[1]?.split(' ') ?? []));
  const leftOut = new Set(lines.filter((line) => line.startsWith('leave_out ')));
  const commands = lines.filter((line) => !/^(?:use|leave_out) /.test(line));
  const use = stacks.size > 0 ? [`use ${[...stacks].join(' ')}`] : [];
  return [...use, ...leftOut, ...commands].join('\n') || "echo 'Nothing to do.'";
}

function appScript({ dir, scripts, setups }: PlannedApp, phase: Phase): string {
  const purpose = PURPOSES[phase].app;
  if (phase === 'ci' || phase === 'changed') {
    return render('root/app-stub', { purpose, phase, dir, toRoot: wayUp(scripts) });
  }
  const bodies = [...setups].map(([stack, { values }]) => render(`${templatesOf(stack)}/${phase}`, values));
  return render('root/step', { purpose, toRoot: wayUp(scripts), body: joinBodies(bodies) });
}

function rootScript(name: string): string {
  const phase = PHASES.find((known) => known === name);
  return phase ? render('root/phase', { phase, purpose: PURPOSES[phase].root }) : render(`root/${name}`);
}

/** The text of every script, by path. */
export function scriptsFor(apps: PlannedApp[]): Map<string, string> {
  return new Map([
    ...ROOT_SCRIPTS.map((path) => [path, mark(rootScript(nameOf(path)))] as const),
    ...apps.flatMap((app) => PHASES.map((phase) => [`${app.scripts}/${phase}`, mark(appScript(app, phase))] as const)),
  ]);
}
