import { LLM_SDKS } from './modules.mjs';

/** Who may import whom, by Nx tag. `alsoAllowed` are tags that any project may import here. */
export function layers(alsoAllowed = []) {
  const mayImport = (sourceTag, tags) => ({
    sourceTag,
    onlyDependOnLibsWithTags: [...tags, ...alsoAllowed],
    notDependOnLibsWithTags: ['type:app'],
  });
  return {
    '@nx/enforce-module-boundaries': [
      'error',
      {
        banTransitiveDependencies: true,
        checkDynamicDependenciesExceptions: ['@codegenie/**'],
        depConstraints: [
          {
            ...mayImport('scope:know', ['scope:know']),
            bannedExternalImports: LLM_SDKS.flatMap((name) => [name, `${name}/*`]),
          },
          mayImport('scope:act', ['scope:know', 'scope:act']),
          mayImport('scope:tools', ['scope:know', 'scope:act', 'scope:tools']),
        ],
      },
    ],
  };
}
