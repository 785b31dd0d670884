import { decodeShared, encodeShared, MOST_SHARED_BYTES } from '../cache/shared-passes.js';
import { chooseRemote, SharedFile } from '../git/shared-file.js';
import { UserError } from '../model/user-error.js';
import { checkIds } from '../plan/gate-selection.js';
import { adoptPasses, isRefuted, type Offer, offerPasses } from '../plan/share.js';
import { printable, STDOUT, writeLines } from '../report/terminal.js';
import { parseFlags, QUERY_FLAGS, RUN_FLAGS } from './flags.js';
import { printHelp } from './help.js';
import type { Invocation } from './invocation.js';
import { openProject } from './open-project.js';

function passes(count: number): string {
  return `${count} pass${count === 1 ? '' : 'es'}`;
}

function withheldLine({ name, reason, inputs }: Offer['withheld'][number]): string {
  const why = {
    uncommitted: 'what passed is not committed',
    local: `it depends on ${inputs?.join(', ')}, which a clone would lack`,
    private: `${inputs?.join(', ') || 'a dependency or a wrapper script'} could hold a secret`,
    'too large': 'its coverage is too large',
  }[reason];
  return `${name} is not shared: ${why}`;
}

export async function shareCommand(args: string[], invocation: Invocation): Promise<number> {
  const command = `${invocation.snuff} share`;
  const { flags, positionals } = parseFlags(command, args, { ...QUERY_FLAGS, quiet: RUN_FLAGS.quiet });
  if (flags.help) return printHelp('share', invocation.snuff);
  const [verb, name, extra] = positionals;
  if ((verb !== 'push' && verb !== 'pull') || extra) throw new UserError(`name a direction: ${command} push or pull`);
  const workspace = await openProject(invocation);
  const remote = await chooseRemote(workspace.repo.root, name);
  const file = new SharedFile(workspace.repo.root, remote, MOST_SHARED_BYTES);
  const finish = (result: object, lines: string[]): number => {
    if (flags.json) writeLines(STDOUT, [JSON.stringify({ ok: true, remote, ...result })]);
    else if (!flags.quiet) writeLines(STDOUT, lines.map(printable));
    return 0;
  };

  if (verb === 'pull') {
    const pulled = adoptPasses(workspace, checkIds(workspace), decodeShared((await file.read()).text));
    return finish({ pulled }, [`pulled ${passes(pulled)} from ${remote}`]);
  }
  const { passes: ours, withheld } = await offerPasses(workspace, checkIds(workspace));
  await file.update((text) =>
    encodeShared([...decodeShared(text).filter((pass) => !isRefuted(workspace, pass)), ...ours]),
  );
  const shared = [...new Set(ours.map((pass) => pass.check))];
  return finish({ shared, withheld }, [`shared ${passes(shared.length)} on ${remote}`, ...withheld.map(withheldLine)]);
}
