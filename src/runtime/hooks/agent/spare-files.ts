import type { Workspace } from '../../fingerprint/workspace.js';
import type { App } from '../../model/project.js';
import { inScope } from '../../model/scope.js';
import type { Step } from '../../plan/selection.js';

const MOST_PATHS = 400;

export function filesOf({ inputs }: App, paths: string[]): string[] {
  return paths.filter((path) => inputs.own.some((scope) => inScope(scope, path)));
}

/**
 * Keeps the steps that rewrite files, or that judge each alone, to the agent's `own`. One that rewrites and cannot be
 * limited is left out.
 */
export function sparingOthers({ tree }: Workspace, app: App, steps: Step[], own: string[]): Step[] {
  const paths = filesOf(app, own).filter((path) => tree.disk.get(path)?.mode.startsWith('100'));
  return steps.flatMap((step) => {
    const { name } = step;
    const { writesSources, judgesFilesAlone, takesPaths } = app.traits[name];
    if (name === 'build' || name === 'test' || !(writesSources || judgesFilesAlone)) return step;
    if (takesPaths && paths.length > 0 && paths.length < MOST_PATHS) return { name, paths };
    return writesSources ? [] : step;
  });
}
