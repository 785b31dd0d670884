// Each operation changes the checkout, and yields wherever the verdicts are to be compared. A stale answer needs a
// pass to go stale, so most yield before their fault too. What is yielded may name the only paths to `stage`,
// and the apps that the operation has surely `broken`.
import { basename } from 'node:path';
import { BRANCHES, FIXTURES, IGNORED_FOLDER } from './checkout.js';

const APPS = ['core', 'web', 'cli'];

/**
 * `edits` is `{ path: [text, replacement] }`, or `{ path: text }` for a new file, from the app's folder. Returns the
 * files as they would then be.
 */
function edited(checkout, app, edits) {
  const files = Object.entries(edits).flatMap(([name, edit]) => {
    const path = checkout.pathIn(app, name);
    if (typeof edit === 'string') return [[path, edit]];
    return checkout.repo.has(path) ? [[path, checkout.repo.read(path).replaceAll(...edit)]] : [];
  });
  return Object.fromEntries(files);
}

function inApp(checkout, app, files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [checkout.pathIn(app, name), text]));
}

function fault(checkout, app, kind = checkout.pick(Object.keys(checkout.language.faults))) {
  checkout.note(`a fault in ${app}: ${kind}`);
  return edited(checkout, app, checkout.language.faults[kind]);
}

function harmlessEdit(checkout, app) {
  return edited(checkout, app, { [checkout.language.source]: [/Draft \d/g, `Draft ${checkout.pick([2, 3, 4, 5])}`] });
}

/** Makes `cli` take its value from a new source in this folder. Returns the source's path. */
function addSource(checkout, folder) {
  const { apps, newSource } = checkout.language;
  const { path, text, importers } = newSource(folder);
  checkout.reset(apps.cli);
  checkout.write(inApp(checkout, 'cli', { [path]: text, ...importers }));
  return checkout.pathIn('cli', path);
}

/** Makes `cli` take its value from another app, and then breaks that value. */
function* importThenBreak(checkout, kind) {
  const { apps, imports } = checkout.language;
  const target = checkout.pick(['core', 'web']);
  const { files, command, faults = ['value'], isDirect } = imports[kind](target);
  checkout.note(`cli imports ${target}: ${kind}`);
  checkout.reset(apps.cli);
  checkout.write(inApp(checkout, 'cli', files));
  if (command) checkout.sh(command);
  yield;
  // What web exports comes from core.
  checkout.plant(fault(checkout, isDirect ? target : 'core', checkout.pick(faults)));
  yield;
}

/** Breaks a file that a test reaches in a roundabout way. Takes `[app, name of the route]` pairs. */
function* breakRoutes(checkout, pairs) {
  yield;
  for (const [app, name] of pairs) {
    const route = checkout.language.routes[app][name];
    checkout.note(`a fault in ${app}, behind its route ${name}`);
    checkout.plant(edited(checkout, app, route));
  }
  yield { broken: pairs.map(([app]) => app) };
}

/** One for each route, which breaks it in every app that has it, and `route.any`, which takes one in each app. */
function routeOperations({ routes = {} }) {
  const pairs = Object.entries(routes).flatMap(([app, byName]) => Object.keys(byName).map((name) => [app, name]));
  const all = pairs.map(([, name]) => [
    `route.${name}`,
    (checkout) =>
      breakRoutes(
        checkout,
        pairs.filter(([, other]) => other === name),
      ),
  ]);
  const any = (checkout) =>
    breakRoutes(
      checkout,
      Object.keys(routes).map((app) => [app, checkout.pick(Object.keys(routes[app]))]),
    );
  return Object.fromEntries(all.length > 0 ? [...all, ['route.any', any]] : []);
}

const COMMON = {
  *edit(checkout) {
    checkout.write(harmlessEdit(checkout, checkout.pick(APPS)));
    yield;
  },

  *fault(checkout) {
    checkout.plant(fault(checkout, checkout.pick(APPS)));
    yield;
  },

  *dataFile(checkout) {
    checkout.plant(fault(checkout, checkout.pick(APPS), 'data'));
    yield;
  },

  *program(checkout) {
    checkout.plant(fault(checkout, 'cli', 'program'));
    yield;
  },

  *sharedFixture(checkout) {
    checkout.plant({ [FIXTURES[checkout.pick(APPS)]]: checkout.pick(['poor\n', 'poor\n', null]) });
    yield;
  },

  *oldMtime(checkout) {
    // After an edit the tools have just looked at this app, so their caches are as warm as they get.
    const app = checkout.pick(APPS);
    checkout.write(harmlessEdit(checkout, app), { isOld: checkout.pick([true, false]) });
    yield;
    checkout.plant(fault(checkout, app, 'value'), { isOld: true });
    yield;
    checkout.mend({ isOld: true });
    checkout.write(harmlessEdit(checkout, app), { isOld: true });
    yield;
  },

  *delete(checkout) {
    const { source, faults } = checkout.language;
    const name = checkout.pick([source, ...Object.keys(faults.data)]);
    checkout.plant(inApp(checkout, checkout.pick(APPS), { [name]: null }));
    yield;
  },

  *rename(checkout) {
    const { source, rename } = checkout.language;
    const app = checkout.pick(APPS);
    const [from, to] = [source, rename.to].map((name) => checkout.pathIn(app, name));
    if (!checkout.repo.has(from)) return;
    for (const path of [from, to]) checkout.planted.set(path, checkout.textOf(path));
    checkout.sh(`mv ${from} ${to}`);
    if (checkout.pick([true, false])) checkout.plant(edited(checkout, app, rename.importers));
    yield;
    checkout.mend();
    yield;
  },

  *ignoredSource(checkout) {
    const path = addSource(checkout, IGNORED_FOLDER);
    yield;
    const [[text, replacement]] = Object.values(checkout.language.faults.value);
    const next = checkout.pick(['break', 'delete', 'add']);
    if (next === 'add') checkout.git('add', '-f', path);
    else checkout.write({ [path]: next === 'break' ? checkout.textOf(path).replace(text, replacement) : null });
    yield;
  },

  *note(checkout) {
    const path = checkout.pick(['notes.txt', `${checkout.language.apps.web}/notes.txt`]);
    const edit = harmlessEdit(checkout, checkout.pick(APPS));
    checkout.write({ [path]: `See ${basename(FIXTURES.web)}\n`, ...edit });
    yield { stage: Object.keys(edit) };
    checkout.write({ [path]: null });
  },

  *faultOnlyStaged(checkout) {
    checkout.plant(fault(checkout, checkout.pick(APPS)));
    checkout.git('add', '-A');
    checkout.mend();
    yield { stage: [] };
  },

  *faultNotStaged(checkout) {
    const app = checkout.pick(APPS);
    checkout.write(harmlessEdit(checkout, app));
    checkout.git('add', '-A');
    checkout.plant(fault(checkout, checkout.pick([app, 'core'])));
    yield { stage: [] };
  },

  *forgottenAdd(checkout) {
    const path = addSource(checkout, 'extra');
    yield { stage: ['.', `:!${path}`] };
  },

  *switchBranch(checkout) {
    checkout.write(harmlessEdit(checkout, checkout.pick(APPS)));
    checkout.commitUnchecked();
    const free = BRANCHES.filter((name) => !checkout.repo.git('worktree', 'list').includes(`[${name}]`));
    checkout.git('switch', '-q', checkout.pick(free));
    checkout.planted.clear();
    yield;
  },

  *worktree(checkout) {
    const { worktrees, repo } = checkout;
    checkout.commitUnchecked();
    if (worktrees.length === 1) worktrees.push(repo.worktree('second'));
    checkout.repo = worktrees.find((other) => other !== repo);
    checkout.note(`cd ${checkout.repo.root}`);
    checkout.planted.clear();
    checkout.write(checkout.pick([harmlessEdit, fault])(checkout, checkout.pick(APPS)));
    yield;
  },

  *redBase(checkout) {
    const publish = () => {
      checkout.commitUnchecked();
      checkout.git('push', '-q', '--no-verify', '--force', 'origin', 'HEAD:main');
    };
    const [broken, other] = checkout.shuffled(APPS);
    checkout.plant(fault(checkout, broken));
    publish();
    checkout.write(harmlessEdit(checkout, other));
    yield;
    checkout.mend();
    publish();
    yield;
  },
};

/** By name. Each kind of import that the language has is an operation of its own, such as `import.byPath`. */
export function operationsOf(language) {
  const imports = Object.keys(language.imports ?? {}).map((kind) => [
    `import.${kind}`,
    (checkout) => importThenBreak(checkout, kind),
  ]);
  const common = (language.common ?? Object.keys(COMMON)).map((name) => [name, COMMON[name]]);
  return { ...Object.fromEntries([...common, ...imports]), ...routeOperations(language), ...language.operations };
}

/** Follows an operation that left an app red. One time in five the fault stays, for the next operation to meet. */
export function* recover(checkout) {
  if (checkout.pick([1, 2, 3, 4, 5]) === 1) return;
  if (checkout.planted.size > 0) checkout.mend();
  else checkout.reset('.');
  yield;
}
