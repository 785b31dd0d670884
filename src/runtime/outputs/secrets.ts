const SECRET_NAME = /TOKEN|SECRET|PASS|CREDENTIAL|(?:^|_)(?:(?:API)?KEY|AUTH|DSN|PAT)(?:_|$)/i;
const URL_PASSWORD = /:\/\/([^/\s:@]*:[^/\s@]+@)/;
/** A shorter value turns up in files by chance. */
const SHORTEST_SECRET = 8;

/** The values in the environment that no stored file may hold. */
export function secretValues(): string[] {
  return Object.entries(process.env).flatMap(
    ([name, value = '']) =>
      URL_PASSWORD.exec(value)?.[1] ?? (SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? value : []),
  );
}
