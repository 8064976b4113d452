import { at, textsOf, type Node } from '@codegenie/parsers';

// Packages whose only use is to build or load an addon. An install script is no such sign: most
// print a banner or fetch something, and pnpm's `requiresBuild` is set on anything optional.
const ADDON_TOOLS = new Set([
  '@mapbox/node-pre-gyp',
  '@neon-rs/load',
  'bindings',
  'cmake-js',
  'nan',
  'napi-macros',
  'node-addon-api',
  'node-gyp-build',
  'node-gyp-build-optional-packages',
  'node-pre-gyp',
  'prebuild-install',
]);

export function usesAddonTool(dependencies: readonly string[]): boolean {
  return dependencies.some((name) => ADDON_TOOLS.has(name));
}

/** A list of several platforms, or of those to avoid, only says where plain JavaScript was tried. */
export function isForOnePlatform(os: readonly string[], cpu: readonly string[]): boolean {
  const isOne = (list: readonly string[]): boolean =>
    list.length === 1 && !/^(?:!|any$|none$)/.test(list[0] ?? '');
  return !cpu.includes('wasm32') && (isOne(os) || isOne(cpu));
}

/** For an entry with `os` and `cpu` fields, as npm, pnpm and Bun write them. */
export function hasOnePlatform(entry: Node | undefined): boolean {
  return isForOnePlatform(textsOf(at(entry, 'os')), textsOf(at(entry, 'cpu')));
}
