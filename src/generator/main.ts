import { loadDigest } from '../runtime/model/digest.js';
import { codeOf, messageOf, UserError } from '../runtime/model/user-error.js';
import { generate, type Progress } from './generate.js';
import { HELP, parseOptions } from './options.js';
import { planJson } from './show/plan-json.js';

function print(text: string): void {
  process.stdout.write(text);
}

async function main(args: string[]): Promise<number> {
  // Read apart from the options, so that a wrong call is reported as JSON too.
  const json = args.includes('--json');
  const progress: Progress = { changes: false, written: false };
  const printJson = (ok: boolean, error?: string) => {
    const { plan, ...result } = progress;
    if (json) print(`${JSON.stringify({ ok, error, ...result, ...(plan && planJson(plan)) }, null, 2)}\n`);
  };
  try {
    const options = parseOptions(args);
    if (options.help || options.version) {
      print(options.help ? HELP : `${VERSION}\n`);
      return 0;
    }
    await loadDigest();
    const exitCode = await generate(options, progress, json ? () => {} : print);
    printJson(exitCode === 0);
    return exitCode;
  } catch (error) {
    const isBug = !(error instanceof UserError) && !codeOf(error);
    process.stderr.write(`create-snuff-bins: ${isBug && error instanceof Error ? error.stack : messageOf(error)}\n`);
    printJson(false, messageOf(error));
    return error instanceof UserError ? error.exitCode : 2;
  }
}

// A reader that has gone away, such as `head`, must not stop a run between its plan and its writes.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});
main(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
