import { fstatSync, writeSync } from 'node:fs';
import { codeOf } from '../model/user-error.js';
import { statOf } from '../state/disk.js';
import { endTrace, traceOutput } from '../state/trace.js';

export const STDOUT = 1;
export const STDERR = 2;

/** Writes all of it before returning, so nothing is lost when the process exits, however slow the reader is. */
export function write(fd: number, text: string | Buffer): void {
  if (fd === STDOUT && typeof text === 'string') traceOutput(text);
  else endTrace();
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function writeLines(fd: number, lines: string[]): void {
  if (lines.length > 0) write(fd, lines.map((line) => `${line}\n`).join(''));
}

export function isTerminal(fd: number): boolean {
  const stats = fstatSync(fd);
  // Setting up Node's stream costs milliseconds, so pipes, files and /dev/null are ruled out first.
  if (!stats.isCharacterDevice() || stats.rdev === statOf('/dev/null')?.rdev) return false;
  return (fd === STDERR ? process.stderr : process.stdout).isTTY === true;
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

export const noPaint: Paint = (_, text) => text;

export function painterFor(fd: number): Paint {
  const { FORCE_COLOR: forced, NO_COLOR: refused, TERM: term } = process.env;
  const isOn = forced ? !['0', 'false'].includes(forced) : !refused && term !== 'dumb' && isTerminal(fd);
  return isOn ? (colour, text) => `\x1b[${CODES[colour]}m${text}\x1b[0m` : noPaint;
}

/** A name or path on one line, with nothing in it that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => JSON.stringify(character).slice(1, -1).replace(character, '?'));
}
