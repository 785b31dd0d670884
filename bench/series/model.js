// The packages and modules of a fixture, and who imports whom. Each language writes the same model in its own way.

/** Shrinks a fixture, to try a benchmark out. */
export const SCALE = Number(process.env.BENCH_SCALE ?? 1);

const NOUNS = `order invoice price stock refund coupon basket parcel review account ledger quota tariff receipt budget
  voucher payout credit deposit margin`.split(/\s+/);
const MODULUS = 1000;

export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

/** Picks as a die would, and the same on every run. */
function pickerFrom(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[Math.floor((state / 2147483647) * choices.length)];
  };
}

/**
 * A package's module number `at`. Most import one or two earlier modules of their package, and half of them one from
 * each library that it needs.
 */
export function moduleOf(owner, at) {
  const pick = pickerFrom(1_000_003 * (at + 1) + 7919 * owner.number);
  const own = Array.from({ length: pick([0, 1, 1, 2]) }, () => pick(owner.modules));
  // The first module uses every library, so that no dependency is declared in vain.
  const borrowed = owner.needs.filter(() => pick([true, false]) || at === 0).map(({ modules }) => pick(modules));
  const noun = NOUNS[at % NOUNS.length] + (Math.floor(at / NOUNS.length) || '');
  const uses = [...new Set([...borrowed, ...own])].filter(Boolean);
  return { owner, at, noun, title: capitalized(owner.name) + capitalized(noun), rate: 2 + (at % 7), uses };
}

/** From `{ name: [number of modules, ...libraries that it needs] }`, with the libraries first. */
export function modelOf(shape) {
  const packages = {};
  for (const [number, [name, [size, ...needs]]] of Object.entries(shape).entries()) {
    const owner = { name, number, needs: needs.map((needed) => packages[needed]), modules: [], isLibrary: false };
    for (const needed of owner.needs) needed.isLibrary = true;
    for (let at = 0; at < Math.ceil(size * SCALE); at++) owner.modules.push(moduleOf(owner, at));
    packages[name] = owner;
  }
  return packages;
}

/** What a module's `fee` function returns, for its test to expect. */
export function feeOf(module, cents) {
  return module.uses.reduce((sum, used) => sum + feeOf(used, cents), cents * module.rate) % MODULUS;
}

const reaches = (module, target) => module === target || module.uses.some((used) => reaches(used, target));

/** The module to edit: the one that as many others import, directly or not, as is the mean in its package. */
export function typicalModule({ modules }) {
  const counts = modules.map((target) => modules.filter((module) => reaches(module, target)).length);
  const mean = counts.reduce((sum, count) => sum + count) / counts.length;
  const distances = counts.map((count) => Math.abs(count - mean));
  return modules[distances.indexOf(Math.min(...distances))];
}
