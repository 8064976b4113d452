// Module hooks that refuse an import from outside the plugin's folder. The lock would not cover
// such a file, and an edit to it would not reach the cache key. It catches mistakes, not malice.
import type { InitializeHook, ResolveHook } from 'node:module';

let folderUrl = '';

export const initialize: InitializeHook<string> = (url) => {
  folderUrl = url;
};

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const resolved = await nextResolve(specifier, context);
  if (!resolved.url.startsWith('file:') || resolved.url.startsWith(folderUrl)) return resolved;
  throw new Error(
    `it imports "${specifier}" from outside its folder, which the lock does not cover`,
  );
};
