import type { Workspace } from '../fingerprint/workspace.js';
import { isAbsent } from '../git/working-tree.js';
import type { App } from '../model/project.js';
import { UserError } from '../model/user-error.js';

/** Refuses a manifest that would let something go unchecked, or be skipped for ever. */
export function checkSoundness({ project, view, tree }: Workspace, apps: App[], isWholeRepo: boolean): void {
  const { manifest, unlisted } = project;
  if (isWholeRepo && unlisted.length > 0) {
    const advice = `Run npx create-snuff-bins to add it, or list it under inert: in ${manifest}`;
    throw new UserError(`${unlisted.join(', ')}: a workspace member that nothing checks. ${advice}`);
  }
  for (const app of apps) {
    if (isAbsent(tree, app.dir)) continue;
    if (app.inputs.own.every(({ path, without }) => !view.snapshot.digest({ path, without }))) {
      throw new UserError(`${app.id}: git sees no files in this app. Stop ignoring it, or remove it from ${manifest}`);
    }
    for (const { pattern, scopes } of app.patterns) {
      if (scopes.some((scope) => view.snapshot.digest(scope) || view.checkout.ofScope(scope).unseen.length > 0))
        continue;
      throw new UserError(`${app.id}: "${pattern}" matches no file in the repo. Fix or remove it in ${manifest}`);
    }
  }
}
