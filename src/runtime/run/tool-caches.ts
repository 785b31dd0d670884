import type { Workspace } from '../fingerprint/workspace.js';
import { digestOf } from '../model/digest.js';
import { inDir, isWithin, parentOf } from '../model/paths.js';
import type { App } from '../model/project.js';
import { removeEmptyFolders } from '../outputs/backups.js';
import { namedRoots } from '../outputs/find-outputs.js';
import { ignoredFilesAt, isBuildInfo } from '../outputs/ignored-files.js';
import type { CommandTask } from '../plan/task.js';
import { namesIn } from '../state/disk.js';
import { readMemo, writeMemo } from '../state/memo.js';
import { tryRemove } from '../state/remove.js';
import { TOOL_CACHES } from '../tools/caches/index.js';
import type { CacheSite, ToolCache } from '../tools/caches/tool-cache.js';
import { changesSince, type Survey } from './input-changes.js';
import type { InputWatch } from './input-watch.js';

const NO_HINTS = { declared: [], named: [], published: [] };

/** Keeps the tools' own caches from answering for inputs that have changed. It never touches a source. */
export class ToolCaches {
  /** The folders in which a task of this run has started, with the input watch's clock at the time. */
  private readonly visits = new Map<string, number>();

  constructor(
    private readonly workspace: Workspace,
    private readonly watch: InputWatch,
  ) {}

  /** Call it just before the task's command starts. */
  invalidateFor({ app, inputs, cache }: CommandTask): void {
    if (!inputs) return;
    const { view, project } = this.workspace;
    const upstream = view.closureOf(inputs);
    const isCovered = ({ dir }: App): boolean =>
      inputs.own.some(({ path }) => isWithin(dir, path) || isWithin(path, dir));
    const owners = app ? [app] : project.apps.filter(isCovered);
    for (const owner of owners) this.visit(owner.dir, owner, true, cache === 'force');
    if (owners.length === 0) this.visit(inputs.dir, undefined, true, cache === 'force');
    for (const other of project.apps) if (upstream.has(other.inputs)) this.visit(other.dir, other, false, false);
  }

  private visit(dir: string, app: App | undefined, isOwn: boolean, isForced: boolean): void {
    const { workspace, watch, visits } = this;
    const { view, repo } = workspace;
    const { root, stateDir } = repo;
    const visitKey = `${isOwn}:${dir}`;
    const lastVisit = visits.get(visitKey);
    if (lastVisit === watch.clock) return;
    visits.set(visitKey, watch.clock);
    const folders = (...names: string[]): string[] =>
      view.snapshot.named(names).flatMap(({ path }) => (isWithin(path, dir) ? parentOf(path) : []));
    const isHere = (name: string): unknown =>
      name[0] === '*' ? folders(name).length : view.snapshot.get(inDir(dir, name));
    const applies = ({ markers, servesDependents }: ToolCache): boolean =>
      (isOwn || !!servesDependents) && markers.some(isHere);
    const area = app?.inputs.own ?? [{ path: dir }];
    const targets = app ? watch.targetsOf(app.inputs) : area;
    if (app && lastVisit !== undefined && watch.movedSince(targets, lastVisit).length === 0) return;

    const [surveyMemo, contentMemo] = [`survey-${digestOf(dir)}`, `content-${digestOf(dir)}`];
    const isFirst = isOwn && lastVisit === undefined;
    let surveyed: ReturnType<typeof changesSince> | undefined;
    let content: string | undefined;
    let isNew: boolean | undefined;
    const site: CacheSite = {
      root,
      dir,
      folders,
      changes() {
        const last = (): Survey | undefined => (isFirst && isForced ? undefined : readMemo(stateDir, surveyMemo));
        surveyed ??= changesSince(last(), workspace, targets);
        return surveyed.changes;
      },
      buildInfo() {
        const roots = namedRoots(root, view, { ...(app?.outputs ?? NO_HINTS), area, dir, findsMore: false });
        return roots.flatMap((at) => [...ignoredFilesAt(root, view, [at], { depth: 2 }).keys()]).filter(isBuildInfo);
      },
      isNew() {
        content ??= digestOf(targets.map((target) => typeof target === 'string' || view.snapshot.digest(target)));
        isNew ??= isFirst || content !== readMemo(stateDir, contentMemo);
        return isNew;
      },
      list: (folder, name = /./) =>
        namesIn(`${root}/${folder}`).flatMap((entry) => (name.test(entry) ? inDir(folder, entry) : [])),
      prune: (path) => removeEmptyFolders(`${root}/${path}`, root),
      remove(path) {
        if (!view.snapshot.digest({ path })) tryRemove(`${root}/${path}`);
      },
    };
    for (const cache of TOOL_CACHES.filter(applies)) cache.invalidate(site);
    // Only now, so that a run that is killed in between loses no change.
    if (surveyed) writeMemo(stateDir, surveyMemo, surveyed.survey);
    if (isNew) writeMemo(stateDir, contentMemo, content);
  }
}
