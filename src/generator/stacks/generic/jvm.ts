import { type App, type Call, type OwnCall, orUsual, type Recipe } from './recipe.js';

const MAVEN_VALUED =
  /^(?:-(?:f|P|pl|D|T|s|gs|t|rf|l)|--(?:file|activate-profiles|projects|define|threads|settings|toolchains))$/;
const MAVEN_PHASES = ['validate', 'compile', 'test-compile', 'test', 'package', 'integration-test', 'verify'];
const MAVEN_CHECK = /:(?:[\w-]*check[\w-]*|validate|enforce|analyze(?:-only)?|javadoc|report|prepare-agent)$/;
const GRADLE_VALUED =
  /^(?:-[xpPDI]|--(?:exclude-task|project-dir|tests|console|warning-mode|max-workers|init-script))$/;
const GRADLE_CHECK =
  /(?:^|:)(?:build|classes|jar|javadoc|(?:assemble|check|test|lint|detekt|compile|jacoco)\w*|\w+(?:Test|Check))$/;
const NEEDS_DEVICE = /connected|AndroidTest$/;

/** A wrapper pins the version. One that has lost its mode, as happens on Windows, still runs through sh. */
function program(app: App, name: string): string[] {
  if (!app.has(`${name}w`)) return [name];
  return app.isExecutable(`${name}w`) ? [`./${name}w`] : ['sh', `./${name}w`];
}

function parse(app: App, { argv }: OwnCall, name: string, valued: RegExp) {
  const at = argv.findIndex((word) => new RegExp(`(?:^|/)${name}w?$`).test(word));
  const args = argv.slice(at + 1);
  const isOption = (word: string, index: number): boolean => word.startsWith('-') || valued.test(args[index - 1] ?? '');
  return {
    start: argv[at] === `./${name}w` ? program(app, name) : argv.slice(at, at + 1),
    options: args.filter(isOption).filter((word) => !/^(?:-X|--debug)$/.test(word)),
    goals: args.filter((word, index) => !isOption(word, index) && word !== 'clean'),
  };
}

/** A call that tests is also the build, less its tests, so that a compile error fails there. */
function mavenCalls(start: string[], options: string[], goals: string[], standsFor?: Call['standsFor']): Call[] {
  const head = [...start, ...(options.some((word) => /^(?:-B|--batch-mode)$/.test(word)) ? [] : ['-B']), ...options];
  const last = Math.max(...goals.map((goal) => MAVEN_PHASES.indexOf(goal)));
  const skipsTests = options.some((word) => /^(?:-D)?(?:skipTests|maven\.test\.skip)(?:=true)?$/.test(word));
  const argv = [...head, ...goals];
  if (last <= 0) return [{ step: 'lint', argv, standsFor }];
  if (skipsTests || last < MAVEN_PHASES.indexOf('test')) return [{ step: 'build', argv, standsFor }];
  return [
    { step: 'build', argv: [...head, '-DskipTests', MAVEN_PHASES[last] === 'test' ? 'test' : 'package'] },
    { step: 'test', argv, standsFor },
  ];
}

const MAVEN_REPORT = /^(?:site|(?:site|jacoco|cobertura|surefire-report|source|coveralls):.*)$/;

/** Whether `whole` runs a later phase than `part` with the same options, and so all that `part` does. */
function goesFurther(whole: Call, part: Call): boolean {
  const phaseOf = ({ argv }: Call): number => Math.max(...argv.map((word) => MAVEN_PHASES.indexOf(word)));
  const restOf = ({ argv }: Call): string => `${argv.filter((word) => !MAVEN_PHASES.includes(word))}`;
  return whole.step === part.step && phaseOf(whole) > phaseOf(part) && restOf(whole) === restOf(part);
}

function withoutEarlierPhases(calls: Call[]): Call[] {
  return calls
    .filter((call) => !calls.some((other) => goesFurther(other, call)))
    .map((call) => {
      const checks = [call, ...calls.filter((other) => goesFurther(call, other))].flatMap((one) => one.standsFor ?? []);
      return checks.length > 0 ? { ...call, standsFor: checks } : call;
    });
}

/** ModiTect refuses to write its jar a second time, so it packages only after a `clean`. */
function cleaningIfNeeded(app: App, calls: Call[]): Call[] {
  const poms = app.paths.filter((path) => /(?:^|\/)pom\.xml$/.test(path)).map(app.text);
  if (!poms.some((text) => text.includes('moditect-maven-plugin') && !text.includes('<overwriteExistingFiles>true')))
    return calls;
  const packages = (word: string): boolean => MAVEN_PHASES.indexOf(word) >= MAVEN_PHASES.indexOf('package');
  return calls.map((call) => {
    const at = call.argv.findIndex((word) => MAVEN_PHASES.includes(word));
    return call.argv.some(packages) ? { ...call, argv: call.argv.toSpliced(at, 0, 'clean') } : call;
  });
}

export const maven: Recipe = {
  tools: /^mvn$/,
  calls(app, own) {
    const calls = own.flatMap((call) => {
      const { start, options, goals } = parse(app, call, 'mvn', MAVEN_VALUED);
      // `install` checks no more than `verify`, and then writes to a repository that every checkout shares.
      const safe = goals
        .map((goal) => (goal === 'install' ? 'verify' : goal))
        .filter((goal) => !MAVEN_REPORT.test(goal));
      const isCheck =
        safe.length > 0 &&
        safe.every((goal) => MAVEN_PHASES.includes(goal) || MAVEN_CHECK.test(goal) || goal.startsWith('javadoc:'));
      return isCheck ? mavenCalls(start, options, safe, [call.check]) : [];
    });
    // Signing is bound to `verify`, and needs a key.
    const goal = app
      .text('pom.xml')
      .replace(/<profiles>.*<\/profiles>/s, '')
      .includes('gpg')
      ? 'package'
      : 'verify';
    const hasOwnBuild = calls.some(({ step, standsFor }) => step === 'build' && standsFor);
    const distinct = calls.filter(
      ({ standsFor }, index) => standsFor || (!hasOwnBuild && index === calls.findIndex((it) => !it.standsFor)),
    );
    return cleaningIfNeeded(
      app,
      orUsual(withoutEarlierPhases(distinct), () => mavenCalls(program(app, 'mvn'), [], [goal])),
    );
  },
  leavesBehind: ['target/'],
};

export const gradle: Recipe = {
  tools: /^gradle$/,
  calls(app, own) {
    const calls = own.flatMap((call): Call[] => {
      const { start, options, goals } = parse(app, call, 'gradle', GRADLE_VALUED);
      if (goals.length === 0 || !goals.every((goal) => GRADLE_CHECK.test(goal) && !NEEDS_DEVICE.test(goal))) return [];
      const has = (task: RegExp): boolean => goals.some((goal) => task.test(goal));
      const step = has(/(?:^|:)(?:build|check)$|[tT]est/)
        ? 'test'
        : has(/assemble|compile|classes|jar/)
          ? 'build'
          : 'lint';
      // A scan is published.
      const argv = [...start, ...goals, ...options.filter((word) => word !== '--scan')];
      return [{ step, argv, standsFor: [call.check] }];
    });
    const start = program(app, 'gradle');
    const all = orUsual(calls, () => [
      { step: 'build', argv: [...start, 'assemble'] },
      { step: 'test', argv: [...start, 'check'] },
    ]);
    // Its build cache would answer for tests that read more than they declare.
    return all.map((call) =>
      call.step === 'test'
        ? { ...call, argv: [...call.argv.filter((word) => word !== '--build-cache'), '--no-build-cache'] }
        : call,
    );
  },
  leavesBehind: ['build/', '.gradle/', '.kotlin/'],
};
