import { AppFiles } from '../coverage/app-files.js';
import { shortOfBar } from '../coverage/bar.js';
import { testsOutsideSample } from '../coverage/sample.js';
import type { Workspace } from '../fingerprint/workspace.js';
import { getOrMake } from '../model/get-or-make.js';
import type { Entry, Snapshot } from '../model/snapshot.js';
import { stacksNamed } from '../stacks/index.js';
import type { Selection } from './selection.js';
import type { CommandTask, CoverageTask, WantedCoverage } from './task.js';
import { branchPoint } from './unselected.js';

const versionOf = ({ path, id }: Entry): string => id + path;

/** An edited step may need its report, and where a stack has no conventions only the report tells code from the rest. */
export function measuresOnRequest({ app, traits }: CommandTask): boolean {
  if (traits?.parts === 'tests') return true;
  return !!traits?.measuresCoverage && !traits.keepsOrder && stacksNamed(app?.stacks ?? []).every(({ tests }) => tests);
}

/** For each bar of a selection, the sources whose coverage it needs. */
export function coverageWanted(workspace: Workspace, { view }: Selection): (bar: CoverageTask) => WantedCoverage {
  const differences = new Map<Snapshot, string[]>();
  let fork: ReturnType<typeof branchPoint> | undefined;
  return (bar) => {
    const { app, base } = bar;
    const ruledOut = new Set<string>();
    const filesNow = (): AppFiles => new AppFiles(workspace, app, (view ?? workspace.view).snapshot);
    const held = (): Entry[] => {
      const { snapshot } = view ?? workspace.view;
      const paths = bar.sources ?? getOrMake(differences, snapshot, () => snapshot.differences(base.snapshot));
      return paths.length > 0
        ? filesNow()
            .heldToBar(paths)
            .filter((one) => !ruledOut.has(versionOf(one)))
        : [];
    };
    const sources = (): string[] => held().map(({ path }) => path);
    return {
      sources,
      base: base.commit,
      outsideSample: () => testsOutsideSample(filesNow(), sources(), base.snapshot),
      isMetBy: async (coverage) => !(await shortOfBar(workspace, filesNow(), coverage, base, sources())),
      async isNeededByPush(canSample) {
        fork ??= branchPoint(workspace);
        const [files, since] = [filesNow(), await fork];
        if (!since || since.commit === base.commit) return false;
        const changed = files.heldToBar(files.snapshot.differences(since.snapshot)).map(({ path }) => path);
        if (canSample && testsOutsideSample(files, changed, since.snapshot)) return false;
        for (const path of changed) if (await shortOfBar(workspace, files, {}, since, [path])) return true;
        return false;
      },
      async narrow() {
        const files = filesNow();
        for (const source of held()) {
          // Once one source has to be measured, the others cost nothing more.
          if (await shortOfBar(workspace, files, {}, base, [source.path])) return;
          ruledOut.add(versionOf(source));
        }
      },
    };
  };
}
