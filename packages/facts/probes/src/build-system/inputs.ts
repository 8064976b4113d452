export const MAKEFILES = ['**/{GNUmakefile,makefile,Makefile}'];
export const JUSTFILES = ['**/{justfile,Justfile,JUSTFILE,.justfile}'];

/** Files that pin a runtime and do nothing else, by reader. */
export const VERSION_FILES = {
  plain: ['**/.nvmrc', '**/.{node,bun,python,ruby,java,go,php}-version'],
  toolVersions: ['**/.tool-versions'],
  mise: ['**/{mise,.mise}.toml', '**/{mise,.mise}/config.toml'],
  rustToolchain: ['**/rust-toolchain', '**/rust-toolchain.toml'],
  globalJson: ['**/global.json'],
  sdkman: ['**/.sdkmanrc'],
};
