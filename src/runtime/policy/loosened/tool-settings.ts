import { onlyAdds, surplus } from './loosening.js';

/** A scalar, with the dotted keys that lead to it. The items of a list share theirs. */
type Setting = [key: string, value: string];

export const TOOL_SETTINGS =
  /(^|\/)((package|biome|[jt]sconfig[\w.-]*|pyrightconfig|\.(eslint|oxlint|nyc|c8)rc)\.jsonc?|(pyproject|\.?ruff|Cargo)\.toml|\.(golangci|rubocop|swiftlint)\.ya?ml)$/;
export const HOOK_SETTINGS = /^\.(claude|codex|cursor|gemini|github\/hooks)\/[\w.-]+\.json$/;

const CHECK_SCRIPT = /^scripts\.(test|lint|check|type-?check|format)(?!.*(fix|watch|write|update))/;
/** In a package's manifest, only these tables are the checkers'. */
const CHECKERS =
  /^(tool\.(ruff|mypy|pyright|pytest|coverage|pylint)|(workspace\.)?lints|jest|c8|nyc|eslintConfig|xo)\./;
const EXEMPTION =
  /(^|[._-])(ignores?|exclude(_lines|_also)?|omit|disable(d_rules|_error_code)?)(\.|$)|ignorePatterns$/i;
const THRESHOLD = /fail.under$|threshold|(^|\.)(lines|branches|functions|statements)$/i;
const STRICTNESS = /\.(strict\w*|noImplicit\w+|noUn\w+|disallow_\w+|warn_\w+|recommended|enabled)$/i;

function settingsIn(data: unknown, key = ''): Setting[] {
  if (!data || typeof data !== 'object') return [[key, `${data}`]];
  return Object.entries(data).flatMap(([name, value]) =>
    settingsIn(value, Array.isArray(data) ? key : key ? `${key}.${name}` : name),
  );
}

/** Our hooks that a harness's settings have lost, or have had switched off. */
export function loosenedHooks(before: unknown, after: unknown): string[] {
  const [old, now] = [settingsIn(before), settingsIn(after)];
  const isOurs = ([, value]: Setting): boolean => /snuff\b.* (hook|--hook)\b/.test(value);
  const isOff = (setting: Setting): boolean =>
    /^disableAllHooks,true|^hooks(Config)?\.(enabled,false|disabled,snuff)|^env\.(POST_TURN|SNUFF)_/.test(`${setting}`);
  return [
    ...surplus(old.filter(isOurs), now, String).map(([key]) => `the ${key.split('.')[1]} hook is changed or removed`),
    ...surplus(now.filter(isOff), old, String).map(([key, value]) => `${key} is ${value}`),
  ];
}

/** Edited check scripts, new exemptions, lower thresholds and rules that are switched off. */
export function loosenedTools(path: string, before: unknown, after: unknown): string[] {
  const [old, now] = [settingsIn(before), settingsIn(after)];
  const isChecker = (key: string): boolean =>
    /(package\.json|(pyproject|Cargo)\.toml)$/.test(path)
      ? CHECKERS.test(key)
      : !path.includes('sconfig') || key.startsWith('compilerOptions');
  const gained = surplus(now, old, String);
  const lost = surplus(old, now, String).flatMap(([key, value]) => {
    const next = now.find(([other]) => other === key)?.[1];
    const isLooser = CHECK_SCRIPT.test(key)
      ? !onlyAdds(value, next ?? '') && !gained.some(([, other]) => other === value)
      : isChecker(key) && THRESHOLD.test(key) && +value > +(next ?? 0);
    return isLooser ? `${key} was "${value}", and is ${next === undefined ? 'removed' : `"${next}"`}` : [];
  });
  const exempts = ([key, value]: Setting): boolean =>
    value === 'false'
      ? STRICTNESS.test(key)
      : EXEMPTION.test(key) || (/rules\.|lints\./.test(key) && /^(off|allow)$/.test(value));
  // A setting that has only moved to another table exempts nothing new.
  const added = surplus(gained, surplus(old, now, String), ([key, value]) => key.split('.').at(-1) + value);
  return [...lost, ...added.flatMap((one) => (isChecker(one[0]) && exempts(one) ? `${one[0]} gains "${one[1]}"` : []))];
}
