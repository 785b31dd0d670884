import { UserError } from './user-error.js';

/** `what` names the flag or variable in the error. */
export function wholeNumber(what: string, text: string | undefined, least = 1): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new UserError(`${what} is "${text}". Give a whole number, ${least} or more`);
}

/** A number from the environment, such as `SNUFF_JOBS`. */
export function positiveVariable(name: string): number | undefined {
  return wholeNumber(name, process.env[name] || undefined);
}
