/** `2025-03-14 09:26`. Unlike an age it stays true, so an answer that holds one can be given again. */
export function localTime(time: Date): string {
  return new Date(+time - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
