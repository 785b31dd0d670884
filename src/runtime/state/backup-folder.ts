/** Where this moment's copies of replaced files go. Some file systems refuse a colon. */
export function newBackupFolder(stateDir: string): string {
  return `${stateDir}/backups/${new Date().toISOString().replaceAll(':', '-')}`;
}
