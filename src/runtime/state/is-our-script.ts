import { authorship } from '../model/marker.js';
import { tryRead } from './disk.js';

export function isOurScript(root: string, name: string): boolean {
  return authorship(tryRead(`${root}/bin/${name}`) ?? '') !== 'foreign';
}
