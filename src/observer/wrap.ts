// biome-ignore lint/suspicious/noExplicitAny: these are other programs' functions and objects, of any version
export type Foreign = any;

type Around = (call: (...args: Foreign[]) => Foreign, args: Foreign[], self: Foreign) => Foreign;

/** Puts `around` in the place of a function or a class, which keeps its name and its properties. */
export function wrap(owner: Foreign, name: string, around: Around): void {
  if (typeof owner?.[name] !== 'function') return;
  owner[name] = new Proxy(owner[name], {
    apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), args, self),
    construct: (target, args, kind) => around((...given) => Reflect.construct(target, given, kind), args, undefined),
  });
}

export function before(owner: Foreign, name: string, look: (args: Foreign[], self: Foreign) => void): void {
  wrap(owner, name, (call, args, self) => {
    look(args, self);
    return call(...args);
  });
}
