import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import { loadSource } from './load-source.js';
import { STAMP } from './version.js';

/** The launcher takes its git command lines from the runtime's own constants. */
function launcher() {
  const constants = loadSource(
    'runtime/git/git.ts',
    'runtime/git/status.ts',
    'runtime/git/listing.ts',
    'runtime/hooks/git/saved-path.ts',
    'runtime/model/loader.ts',
    'runtime/process/environment.ts',
  );
  const template = readFileSync('src/runtime/launch/launch.sh', 'utf8');
  return template.replace(/(^ *)?@([A-Z_]+)@/gm, (_, indent = '', name) => {
    if (!(name in constants)) throw new Error(`launch.sh names ${name}, which no module here exports`);
    return [constants[name]].flat().join(' ').replace(/^/gm, indent);
  });
}

function manifestJsonSchema() {
  const { manifestSchema } = loadSource('runtime/config/manifest-schema.ts');
  // A schema that ends in a transform is described by what it accepts, and keeps the description that follows.
  const overrideSchema = ({ valibotSchema, jsonSchema }) => {
    const description = valibotSchema.pipe?.findLast((action) => action.type === 'description')?.description;
    return description && { ...jsonSchema, description };
  };
  const schema = toJsonSchema(manifestSchema, { typeMode: 'input', errorMode: 'ignore', overrideSchema });
  return JSON.stringify({ $comment: STAMP, ...schema });
}

/** The runtime's files that are not compiled code. */
export function buildCompanions(folder) {
  writeFileSync(join(folder, 'launch'), `# ${STAMP}\n${launcher()}`);
  writeFileSync(join(folder, 'schema'), `${manifestJsonSchema()}\n`);
}
