import type { Intent } from './intent.js';
import { hasSwitch, isListed, scan } from './words.js';

export const GOG_ACTIONS = 'gog-send gog-create gog-write gog-update gog-delete gog-execute';

/** A read is one of `commands`, or one of `groups` and then one of `verbs`. */
export const GOG_READS = {
  commands: 'ls list search find open browse download dl status st me whoami time version schema --help --version',
  groups:
    'gmail mail email chat calendar cal drive drv docs doc sheets sheet slides slide forms form tasks task ' +
    'contacts contact keep appscript script apps-script people groups sites auth config',
  verbs:
    'list ls get info show search find cat export download url status history metadata structure content freebusy ' +
    'conflicts colors time me relations services list-tabs list-slides read-slide read-format thumbnail',
};

/** Nouns that read unless a verb that writes follows them. */
const READ_NOUNS =
  'events event calendars acl users team drives permissions notes links members attachment attachments lists';
/** Nouns that stand between a service and its verb. */
const SUBGROUPS =
  'messages thread threads batch labels drafts dm spaces comments chart named-ranges other directory responses alias';

/** By a verb's first word, unless the whole verb is listed. */
const WRITES = {
  send: 'send forward autoreply reply-all',
  create: 'create add new mkdir copy reply space focus-time out-of-office working-location',
  write: 'write upload up put share insert append react',
  update:
    'update edit set modify archive mark unread rename style respond propose subscribe move unshare sed find-replace ' +
    'replace resolve format number-format merge unmerge freeze resize done complete undo batch-update settings',
  delete: 'delete rm del remove trash clear',
  execute: 'run',
};

const VALUED =
  'a account acct client access-token home color select pick project fields enable-commands enable-commands-exact ' +
  'disable-commands';

function categoryOf(verb = ''): string | undefined {
  const listing = (word?: string): string | undefined =>
    Object.entries(WRITES).find(([, verbs]) => isListed(verbs, word))?.[0];
  return listing(verb) ?? listing(verb.split('-')[0]);
}

/** Undefined for a read. */
export function gogIntent(args: string[]): Intent | undefined {
  const [service, ...words] = scan(args, VALUED).positionals;
  if (!service || isListed(GOG_READS.commands, service)) return undefined;
  if (hasSwitch(args, '--help -h') || hasSwitch(args, '--dry-run -n')) return undefined;
  const [verb, next] = isListed(SUBGROUPS, words[0]) ? words.slice(1) : words;
  if (isListed(GOG_READS.groups, service)) {
    if (!verb || isListed(GOG_READS.verbs, verb) || (isListed(READ_NOUNS, verb) && !categoryOf(next))) return undefined;
  }
  if (/mail$/.test(service) && verb === 'reply') return { action: 'gog-send' };
  if (/^sheet/.test(service) && words[0] === 'update') return { action: 'gog-write' };
  return { action: `gog-${categoryOf(service) ?? categoryOf(verb) ?? categoryOf(next) ?? 'write'}` };
}
