import type { Plan } from '../plan/plan.js';

/** The plan as `--json` shows it: no file contents, and no template values. */
export function planJson({ root, apps, passedOver, checks, newChecks, files, hooks, additions, notes }: Plan): object {
  return {
    root,
    apps: apps.map(({ dir, stacks, isNew, scripts, setups, coverage }) => {
      const all = [...setups.values()];
      return {
        dir,
        stacks,
        new: isNew,
        scripts,
        tools: [...setups].flatMap(([stack, { choices }]) => choices.map((choice) => ({ stack, ...choice }))),
        coverage,
        manualGates: all.flatMap((setup) => setup.manualGates ?? []),
        notes: all.flatMap((setup) => setup.notes ?? []),
      };
    }),
    passedOver: passedOver.map(({ dir, why, advice }) => ({ dir, why, advice })),
    checks,
    newChecks,
    files: files.map(({ path, status, why, diff }) => ({ path, status, why, diff })),
    hooks: hooks.map(({ name, path, state, advice }) => ({ name, path, status: state, advice })),
    additions,
    notes,
  };
}
