import { compileGlobs, type PathTest } from './glob-list';

function toGlobs(pattern: string): string[] {
  const sign = pattern.startsWith('!') ? '!' : '';
  const body = pattern.slice(sign.length).replace(/\/$/, '');
  const glob = sign + (body.includes('/') ? body.replace(/^\.?\//, '') : `**/${body}`);
  return pattern.endsWith('/') ? [`${glob}/**`] : [glob, `${glob}/**`];
}

/**
 * Compiles patterns as people write them in settings: like a `.gitignore`, a bare name matches at
 * any depth and a folder covers what is inside it. Braces work too.
 */
export function compilePathList(patterns: readonly string[]): PathTest {
  return patterns.length === 0 ? (): boolean => false : compileGlobs(patterns.flatMap(toGlobs));
}
