export function signalGroup(group: number, signal: NodeJS.Signals): void {
  // The group is usually gone, and the trace of that error costs a tenth of what a trivial gate does.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    process.kill(-group, signal);
  } catch {
    // The group has ended already.
  }
  Error.stackTraceLimit = stackTraceLimit;
}
