// The observer keeps out of the variables that a program sees, and puts itself back into those of each child.
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import type { Session } from './session.js';

type Variables = Record<string, string | undefined>;

const SESSION = 'SNUFF_SESSION';

/** Undefined when nobody has asked for the observer. */
export function takeSession(): Session | undefined {
  const { [SESSION]: given, NODE_OPTIONS: options = '' } = process.env;
  if (!given) return getEnvironmentData(SESSION) as Session | undefined;
  const session: Session = JSON.parse(given);
  delete process.env[SESSION];
  process.env.NODE_OPTIONS = options.replaceAll(session.preload, '');
  if (!process.env.NODE_OPTIONS) delete process.env.NODE_OPTIONS;
  return session;
}

export function withSession(variables: Variables, session: Session): Variables {
  const NODE_OPTIONS = session.preload + (variables.NODE_OPTIONS ?? '');
  return { ...variables, NODE_OPTIONS, [SESSION]: JSON.stringify(session) };
}

/** For the threads that inherit their options, those of Node's module hooks among them. */
export function offerToThreads(session: Session): void {
  setEnvironmentData(SESSION, session);
}
