import t from 'tap';
import { loadSource } from '../../scripts/load-source.js';

const { withoutTables } = loadSource('runtime/reach/tables.ts');

t.test('a table after brackets that never close is still read', async (t) => {
  const comments = '// alias: { or exclude: [\n'.repeat(20_000);
  const { rest, aliases } = withoutTables(`${comments}export default { alias: { '@lib': './lib/src' } };`, false);
  t.strictSame(aliases, [{ key: '@lib', target: 'lib/src' }]);
  t.notMatch(rest, 'lib/src');
});
