import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import t from 'tap';
import { parse } from 'yaml';
import { PACKAGE, PROJECT } from '../support/repo.js';
import { loadSource } from '../support/source.js';

const { readManifest } = loadSource('runtime/config/read-manifest.ts');
const validate = new Ajv({ strict: true }).compile(JSON.parse(readFileSync(`${PACKAGE}/dist/runtime/schema`, 'utf8')));

t.test('the schema and the reader accept every manifest in the manual', async (t) => {
  const examples = [...readFileSync(`${PROJECT}/docs/gates.md`, 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)];
  t.ok(examples.length > 2);
  for (const [, text] of examples) {
    t.ok(validate(parse(text)), text.split('\n', 2).join(' '));
    t.ok(readManifest('snuff.yaml', text).manifest.gates.length > 0);
  }
});

t.test('and both refuse these', async (t) => {
  const badKeys = ['timout: 1', 'timeout: 0', 'retries: 1.5', 'allowFail: yes', 'env: [A=1]', 'needs: {a: 1}'];
  for (const text of [
    ...badKeys.map((key) => `gates: [{name: a, run: x, ${key}}]`),
    'gates: [{name: a}]',
    'gates: {a: 1}',
    'gatse: []',
    'defaults: {jobs: 0}',
    'apps: {a: {stack: cobol}}',
  ]) {
    t.notOk(validate(parse(text)), text);
    t.throws(() => readManifest('snuff.yaml', text), /^snuff.yaml:1:/);
  }
});
