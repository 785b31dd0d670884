import { gateNode } from '../../plan/affected.js';
import { withNeeds } from '../../plan/select.js';
import { type GraphNode, graphLines, mermaidLines } from '../../report/graph.js';
import { STDOUT, writeLines } from '../../report/terminal.js';
import { parseFlags, QUERY_FLAGS } from '../flags.js';
import { printHelp } from '../help.js';
import type { Invocation } from '../invocation.js';
import { openProject } from '../open-project.js';
import { resolveTargets } from '../targets.js';

export async function graphCommand(args: string[], invocation: Invocation): Promise<number> {
  const table = { ...QUERY_FLAGS, mermaid: { type: 'boolean' } } as const;
  const { flags, positionals } = parseFlags(`${invocation.snuff} graph`, args, table);
  if (flags.help) return printHelp('graph', invocation.snuff);
  const workspace = await openProject(invocation);
  await workspace.view.scan();
  const { apps, gates } = workspace.project;
  const all = [
    ...apps.map(
      (app): GraphNode => ({ name: app.id, kind: 'app', needs: workspace.view.dependenciesOf(app.inputs).sort() }),
    ),
    ...gates.map(({ name, restsOn }): GraphNode => ({ name, kind: 'gate', needs: restsOn })),
  ];
  const wanted = withNeeds(all.map(gateNode), resolveTargets(workspace, 'ci', positionals).ids ?? []);
  const nodes = all.filter(({ name }) => wanted.size === 0 || wanted.has(name));
  writeLines(STDOUT, flags.json ? [JSON.stringify({ nodes })] : (flags.mermaid ? mermaidLines : graphLines)(nodes));
  return 0;
}
