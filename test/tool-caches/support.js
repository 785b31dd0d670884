import { renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { assertRow } from '../support/stack-contract.js';

const LONG_AGO = new Date('2020-01-01');

/** As `mv` of an older copy does. Every such copy has the same mtime, as those from one archive have. */
export function moveOver(repo, path, text) {
  const copy = `${repo.outside}/older-copy`;
  writeFileSync(copy, text);
  utimesSync(copy, LONG_AGO, LONG_AGO);
  renameSync(copy, repo.path(path));
}

/** After a pass on `good`, an equally old `bad` gives this row. Then `good` is put back. */
export function assertSeesOlderFile(t, repo, dir, { path, good, bad, row }) {
  moveOver(repo, path, good);
  assertRow(t, repo, dir, { args: ['--force', dir], row: 'PASS' });
  moveOver(repo, path, bad);
  assertRow(t, repo, dir, { args: [dir], row });
  moveOver(repo, path, good);
}

export const writtenAt = (repo, path) => statSync(repo.path(path)).mtimeMs;
