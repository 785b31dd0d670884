import { digestOf } from '../model/digest.js';

// Durations, clock times, addresses, temporary files and the seeds of shuffled tests.
const VARYING =
  /\b\d[\d.,]*\s?(?:[nµum]?s|secs?|(?:milli)?seconds?|m|min(?:ute)?s?)(?![a-z])|\b\d+:\d\d:\d\d[\d.]*|\b0x[\da-f]+|\/(?:tmp|var\/folders)\/[^\s/]+|(?:duration|elapsed|took|time|seed|pid)\w{0,5}\W{1,3}[\d.:]+|[\d.]{1,20} \w+\/s\b/gi;

/** Equal for the same failure. Tests that run in parallel report in any order, so the order of the lines is left aside too. */
export function identityOf(lines: string[]): string {
  return digestOf(lines.map((line) => line.replace(VARYING, '').replace(/[\s=]+/g, ' ')).sort());
}
