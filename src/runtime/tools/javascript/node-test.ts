import { RUNS_TEST_FILES } from '../tool.js';
import { c8Reports, measureWithC8 } from './c8.js';
import type { TestRunner } from './tool.js';

const FINDS = /(?:(?:^|\/)test(?:-[^/]*|\/.*)?|[._-]test)\.[cm]?([jt])s$/;
const FIRST_WITH_GLOBS = 21;

function ownCoverage(report: string): string[] {
  return [
    '--experimental-test-coverage',
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=lcov', `--test-reporter-destination=${report}/lcov.info`],
  ];
}

export const nodeTest: TestRunner = {
  kind: 'runner',
  name: 'node',
  commands: ['node', 'tsx'],
  isCall: (args) => args.includes('--test'),
  needsFlagsFirst: true,
  discovers(path, { language }) {
    const letter = FINDS.exec(path)?.[1];
    const stripsTypes = Boolean(Reflect.get(process.features, 'typescript'));
    return letter === 'j' || (letter === 't' && (stripsTypes || language === 'typescript'));
  },
  // A glob that matches nothing is a pass. Its globs have no backslash, and braces are expanded even inside brackets.
  escape: (path) =>
    Number.parseInt(process.versions.node, 10) < FIRST_WITH_GLOBS
      ? path
      : path.replace(/[[*?(]/g, '[$&]').replace(/[{}\\]/g, '?'),
  measure(written, context) {
    const measure = measureWithC8(written, context);
    const isPlain =
      written.head.at(-1) === 'node' &&
      context.language === 'javascript' &&
      !/-reporter|-coverage/.test(written.options.join());
    if (typeof measure !== 'string' || !isPlain) return measure;
    return {
      adapt: (call, { report }) => (report ? { ...call, added: [...call.added, ...ownCoverage(report)] } : call),
    };
  },
  reports: c8Reports,
  traits: () => RUNS_TEST_FILES,
};
