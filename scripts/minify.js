import { minify } from 'terser';

/**
 * After esbuild, this takes off another 4% of code that is committed in every repo that uses it. The comments at the
 * ends of its long lines keep that repo's codespell from reading the short names as typos.
 */
export async function minifyAgain(code) {
  // It takes most of a build's time, which bin/changed would rather spend on tests.
  const smaller = process.env.SKIP_TERSER ? code.trim() : (await minify(code, { toplevel: true, ecma: 2020 })).code;
  return `/* codespell:ignore */ ${smaller} // codespell:ignore\n`;
}
