// A test that imports an index loads a whole package, and uses little of it. Under Vitest, its pass outlives an edit of the rest.
import vm from 'node:vm';
import { getOrMake } from '../runtime/model/get-or-make.js';
import { READS_STACKS } from './installed-code.js';
import { LiveCode } from './live-code.js';
import { type Reads, readFileSync } from './session.js';
import type { Foreign } from './wrap.js';

/** Where a module was transformed, the exports that a test took there, and a digest of the code that those lead to. */
type Usage = [project: string, environment: string, exports: string[], digest?: string];

/** For the main process, which holds the transformed modules. */
export class UsedExports {
  private readonly modules = new Map<string, LiveCode>();
  private readonly digests = new Map<LiveCode, Map<string, string>>();
  private readonly verdicts = new Map<string, Promise<boolean>>();
  private offers: Map<string, string[][]> | undefined;

  constructor(
    private readonly reads: Reads,
    private readonly vitest: Foreign,
    private readonly parse: (code: string) => unknown,
  ) {}

  private environmentOf([project, environment]: Usage): Foreign {
    return this.vitest.projects.find(({ name }: Foreign) => name === project).vite.environments[environment];
  }

  private digestOf(code: string, exports: string[]): string {
    const module = getOrMake(this.modules, code, () => new LiveCode(code, this.parse(code)));
    const known = getOrMake(this.digests, module, () => new Map<string, string>());
    // Loaded only here, since every observed process would pay for it.
    const { createHash } = require('node:crypto') as typeof import('node:crypto');
    return getOrMake(known, JSON.stringify(exports), () =>
      createHash('sha256').update(module.textFor(exports)).digest('base64').slice(0, 22),
    );
  }

  private async stillHolds(path: string, usage: Usage): Promise<boolean> {
    const { code } = await this.environmentOf(usage).transformRequest(`${this.reads.session.root}/${path}`);
    // Syntax that this Node lacks fails the load, wherever it stands.
    new vm.Script(`'use strict';async()=>{{${code}\n}}`);
    return this.digestOf(code, usage[2]) === usage[3];
  }

  /** By test file: each edited module, with what the test used of it. */
  private readOffers(): Map<string, string[][]> {
    const offers = new Map<string, string[][]>();
    for (const [part = '', ...offer] of [...this.reads.passedParts()].map((line) => line.split('\t')))
      if (offer.length > 0) getOrMake(offers, part, () => []).push(offer);
    return offers;
  }

  private async judge(part: string): Promise<boolean> {
    this.offers ??= this.readOffers();
    const edited = this.offers.get(part);
    if (!edited) return false;
    try {
      for (const [path = '', usages = ''] of edited)
        for (const usage of JSON.parse(usages)) if (!(await this.stillHolds(path, usage))) return false;
    } catch {
      // The test will show what is wrong with the module.
      return false;
    }
    this.reads.note('spared', '', part);
    return true;
  }

  /** Those of the test files whose passes hold, though modules that they load were edited. */
  async spared(parts: string[]): Promise<Set<string>> {
    const spared = new Set<string>();
    for (const part of parts) if (await getOrMake(this.verdicts, part, () => this.judge(part))) spared.add(part);
    // The global set-up is still to come, and may change what an import finds.
    for (const { vite } of this.offers?.size ? this.vitest.projects : [])
      for (const environment of Object.values<Foreign>(vite.environments ?? {}))
        environment.moduleGraph.invalidateAll();
    return spared;
  }

  /** By test file and then by module, from what the workers have logged. */
  private readUsages(log: string): Map<string, Map<string, Usage[]>> {
    const parts = new Map<string, Map<string, Usage[]>>();
    for (const [, part = '', path = '', detail = ''] of log.matchAll(/^uses\t(.*)\t(.*)\t(.*)$/gm)) {
      const [project, environment, names]: Usage = JSON.parse(detail);
      const modules = getOrMake(parts, part, () => new Map<string, Usage[]>());
      const usages = getOrMake(modules, path, () => []);
      const usage = usages.find((one) => one[0] === project && one[1] === environment);
      if (usage) usage[2].push(...names);
      else usages.push([project, environment, names]);
    }
    return parts;
  }

  /** When the tests have ended: logs what each one's pass rests on in each module. */
  record(): void {
    const { reads } = this;
    const codeOf = (path: string, usage: Usage): string =>
      this.environmentOf(usage).moduleGraph.getModuleById(`${reads.session.root}/${path}`).transformResult.code;
    const readsStacks = new Map<string, boolean>();
    const log = readFileSync(reads.session.log, 'utf8');
    const throughPackages = new Set(log.match(/(?<=^lines\t)[^\t]*/gm));
    for (const [part, modules] of this.readUsages(log)) {
      try {
        const seesLines =
          throughPackages.has(part) ||
          [...modules].some(([path, [usage]]) =>
            getOrMake(readsStacks, path, () => READS_STACKS.test(codeOf(path, usage as Usage))),
          );
        for (const [path, usages] of modules) {
          // Vitest reads settings from the comments of a test file.
          if (path === part || (seesLines && usages.some(([, , exports]) => exports.length > 0))) continue;
          for (const usage of usages) usage[3] = this.digestOf(codeOf(path, usage), usage[2].sort());
          reads.note('usage', path, part, JSON.stringify(usages));
        }
      } catch {
        // With another Vite than we know, the test rests on whole files.
      }
    }
  }
}
