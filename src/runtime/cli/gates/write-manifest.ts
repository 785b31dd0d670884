import { appendFileSync, copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Place } from '../../config/locate.js';
import { openWorkspace } from '../../fingerprint/workspace.js';
import { prepareStateDir } from '../../git/repo.js';
import { RUNTIME_DIR, STATE_DIR } from '../../model/layout.js';
import { nameOf } from '../../model/paths.js';
import type { Project } from '../../model/project.js';
import { UserError } from '../../model/user-error.js';
import { newBackupFolder } from '../../state/backup-folder.js';
import { readBytes, statOf } from '../../state/disk.js';

const SCHEMAS = [`${RUNTIME_DIR}/schema`, 'node_modules/create-snuff-bins/dist/runtime/schema'];

/** Undefined for a manifest that cannot be read, when that is about to be replaced. */
async function projectAt({ repo, manifest }: Place, replaces?: boolean): Promise<Project | undefined> {
  try {
    return manifest ? (await openWorkspace(repo, { manifest })).project : undefined;
  } catch (error) {
    if (replaces && error instanceof UserError) return undefined;
    throw error;
  }
}

/** The apps and settings of a manifest are not ours to replace. Without apps, a fresh seed is the whole file. */
async function seed(file: string, project: Project | undefined): Promise<{ text: string; names: string[] }> {
  const { openRepoFiles, readText, seedGates, seededManifest } = await import('../../config/parsers.js');
  const folder = dirname(file);
  const { apps = [], gates = [] } = project ?? {};
  const kept = apps.length > 0 ? readText(file) : undefined;
  const taken = [...apps.map((app) => app.id), ...gates.flatMap((gate) => (kept && gate.manual ? gate.name : []))];
  const seeds = seedGates(
    openRepoFiles(folder, () => []),
    apps,
    taken,
  );
  const schema = SCHEMAS.find((path) => statOf(join(folder, path)));
  return { text: seededManifest(file, seeds, schema, kept), names: seeds.map(({ name }) => name) };
}

/** Returns what it did, as a sentence. */
export async function writeManifest(place: Place, file: string, reseeds?: boolean): Promise<string> {
  const shown = relative('', file);
  const project = await projectAt(place, reseeds);
  const exists = place.manifest !== undefined;
  const stays = `${shown} stays as it is. --reseed replaces its gates`;
  if (exists && !reseeds && !(project?.apps.length && project.gates.every((gate) => gate.manual))) return stays;
  const { text, names } = await seed(file, project);
  if (exists && !reseeds && names.length === 0)
    return `${shown} stays as it is: its apps run every check that was found`;
  let backup = '';
  if (exists) {
    const copy = `${newBackupFolder(place.repo.stateDir)}/${nameOf(file)}`;
    prepareStateDir(place.repo);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(file, copy);
    backup = `. The old one is ${relative('', copy)}`;
  }
  writeFileSync(file, text);
  return `wrote ${shown} with ${names.join(', ') || 'no gates: none were found'}${backup}`;
}

/** The folder ignores itself, but tools such as Prettier read only this file, and would check the saved run. */
export function ignoreStateDir(folder: string): void {
  const path = join(folder, '.gitignore');
  const rules = statOf(path) ? readBytes(path).toString() : '';
  if (!/^\/?\.snuff\/?\r?$/m.test(rules)) appendFileSync(path, `${/[^\n]$/.test(rules) ? '\n' : ''}${STATE_DIR}/\n`);
}

/** The text that `writeManifest` would write under `--reseed`. */
export async function suggestManifest(place: Place, file: string): Promise<string> {
  return (await seed(file, await projectAt(place, true))).text;
}
