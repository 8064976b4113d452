import { signReader } from '../../testing/survey';

function importOf(module: string): RegExp {
  const quoted = `['"](?:${module})['"]`;
  const lead = `(?:import |\\} )(?:[^'"\\n]{0,300}from )?|(?:const|let|var|\\}) [^'"\\n]{0,300}require\\(`;
  // The name is found first, and its line read backwards: far quicker than trying every line.
  return new RegExp(`${quoted}(?<=^(?:${lead})${quoted})`, 'm');
}

/** The frameworks that a file imports, and `cases` if it calls anything like `test(…)` or `ruleTester.run(…)`. */
export const testSource = signReader('javascript', {
  playwright: importOf('@playwright/test|playwright/test'),
  vitest: importOf('vitest'),
  jest: importOf('@jest/globals'),
  'node:test': importOf('node:test'),
  'bun:test': importOf('bun:test'),
  mocha: importOf('mocha'),
  ava: importOf('ava'),
  tap: importOf('tap'),
  deno: /^Deno\.test[(.]/m,
  cases:
    /^[ \t]*(?:await |void )?(?:(?:t\.|tap\.|lab\.|QUnit\.)?(?:describe|it|test|suite|specify)(?:\.\w+){0,3}|context(?:\.only|\.skip)?|tape|\w{0,40}[tT]ester\w{0,40}\.run)[(`]/m,
});

/** Vitest's own test for whether a source file holds tests. */
export const inSourceTests = signReader('javascript-in-source', { guard: /import\.meta\.vitest/ });
