/** Stamped by the bundler. */
declare const BUILD: { readonly version: string; readonly commit: string | null };

export const build = BUILD;
