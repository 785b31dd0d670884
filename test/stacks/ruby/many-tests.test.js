import t from 'tap';
import { loadSource } from '../../support/source.js';

const { rubyTests } = loadSource('runtime/stacks/ruby-tests.ts');

const numbers = Array.from({ length: 200 }, (_, at) => at);
let reads = 0;
const tests = new Proxy(
  numbers.map((at) => `spec/models/m${at}_spec.rb`),
  {
    get(list, key) {
      reads++;
      return list[key];
    },
  },
);

t.strictSame(
  numbers.flatMap((at) => rubyTests.testsFor(`app/models/m${at}.rb`, tests)),
  numbers.map((at) => `spec/models/m${at}_spec.rb`),
);
t.ok(reads < numbers.length * 10, 'the tests are not gone through once for each source');
