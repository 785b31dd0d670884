import type { Survey } from '../detect/survey.js';
import { type Leaf, leavesOf } from './call.js';
import { follow } from './follow.js';
import { programOf } from './launchers.js';

function anyOf(patterns: string[]): RegExp {
  return new RegExp(`(?<=^| )(?:${patterns.join('|')})(?= |$)`);
}

const LOSES_WORK = anyOf(['git (?:-\\S+ (?:\\. )?)*(?:clean|reset|checkout|restore|stash|commit|push)']);
const REACHES_OUT = anyOf([
  '(?:npm|pnpm|yarn|bun|changeset|lerna|cargo) publish(?!.*--dry-run)',
  '(?:wrangler|netlify|firebase|serverless|sls|cdk|sst|fly|vercel)(?: \\w+)? deploy(?!.*--dry-run)',
  'gh-pages|aws s3|dropdb|supabase db reset|docker push|twine upload|(?:kubectl|terraform|tofu) (?:apply|delete|destroy)',
  'prisma (?:migrate (?:reset|deploy|dev)|db (?:push|seed))|drizzle-kit (?:push|migrate|drop)',
  '(?:knex|sequelize|typeorm)\\S* (?:migrat|seed|db:|schema:)\\S*',
]);

function harmOf({ command: { words, cwd } }: Leaf, { folders }: Pick<Survey, 'folders'>): string | undefined {
  const [first = '', ...args] = words;
  const line = [programOf(first), ...args].join(' ');
  // A test may well reset a repo of its own making, in some other folder.
  const inRepo = folders.has(cwd) ? (LOSES_WORK.exec(line) ?? /^xargs (?:-\S+ )*rm\b/.exec(line)) : undefined;
  return (inRepo ?? REACHES_OUT.exec(line))?.[0];
}

/** What a command does beyond checking, however deep in scripts and targets: "git clean". */
export function harmIn(run: string, cwd: string, survey: Survey): string | undefined {
  const calls = follow({ source: '', trigger: 'task', name: '', cwd, run }, survey);
  return calls
    .flatMap(leavesOf)
    .map((leaf) => harmOf(leaf, survey))
    .find(Boolean);
}
