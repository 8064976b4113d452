export const MAKEFILES = ['**/{GNUmakefile,makefile,Makefile}'];
export const JUSTFILES = ['**/{justfile,Justfile,JUSTFILE,.justfile}'];

/** Files that pin runtimes, and some of them tools as well, by reader. */
export const VERSION_FILES = {
  plain: ['**/.nvmrc', '**/.{node,bun,python,ruby,java,go,php}-version'],
  toolVersions: ['**/.tool-versions'],
  mise: ['**/{mise,.mise}.toml', '**/{mise,.mise}/config.toml'],
  rustToolchain: ['**/rust-toolchain', '**/rust-toolchain.toml'],
  globalJson: ['**/global.json'],
  sdkman: ['**/.sdkmanrc'],
  buildpack: ['**/runtime.txt', '**/system.properties'],
};

/** Files that pin only tools, by reader. */
export const TOOL_FILES = {
  wrapper: [
    '**/gradle/wrapper/gradle-wrapper.properties',
    '**/.mvn/wrapper/maven-wrapper.properties',
  ],
  preCommit: ['**/.pre-commit-config.{yaml,yml}'],
};
