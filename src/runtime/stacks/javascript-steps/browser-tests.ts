import { nameOf } from '../../model/paths.js';
import { CODE } from '../javascript-tests.js';
import { type PackageApp, textOf } from './package.js';

export const BROWSER_SCRIPT = /^(?:tests?[:_-])?(?:e2e|browser|playwright|cypress)(?:[:_-](?:run|ci|test))?$/;
const BROWSER_COMMAND =
  /(?:^|[\s'";&|(])(?:playwright (?:test|install)|cypress (?:run|open|install)|karma|wdio|nightwatch|testcafe|detox test|ng (?:test|e2e)|wtr|web-test-runner|vscode-test|test-storybook|start-server-and-test|--browser(?:\.enabled)?)(?:[\s='";&|)]|$)/;
const IMPORTS_A_DRIVER =
  /(?:from|require\()\s*["'](?:puppeteer|playwright|selenium-webdriver|@vscode\/test-(?:electron|web))["']/;

/** Whether a command runs browser or end-to-end tests, itself or through a launcher among the app's tests. */
export function drivesBrowser({ text, script }: { text: string; script?: string }, app: PackageApp): boolean {
  if (BROWSER_COMMAND.test(text) || BROWSER_SCRIPT.test(script ?? '')) return true;
  const launcher = /^(?:node|tsx) (\S*test\S*)$/.exec(text)?.[1];
  if (!launcher) return false;
  // The launcher may be named by its compiled path.
  const stem = (path: string): string => nameOf(path).replace(CODE, '');
  return app
    .ownFiles()
    .some((path) => CODE.test(path) && stem(path) === stem(launcher) && IMPORTS_A_DRIVER.test(textOf(app, path)));
}
