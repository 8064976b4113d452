// Stamped by the bundler.
declare const BUILD_VERSION: string;
declare const BUILD_COMMIT: string | null;

export const build = { version: BUILD_VERSION, commit: BUILD_COMMIT };
