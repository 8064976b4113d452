export const MANIFESTS = {
  msbuild: [
    '**/*.csproj',
    '**/*.fsproj',
    '**/*.vbproj',
    '**/Directory.*.props',
    '**/Directory.Build.targets',
  ],
  solution: ['**/*.sln', '**/*.slnx'],
  'packages-config': ['**/packages.config'],
} as const;

export const LOCKS = {
  'nuget-lock': ['**/packages.lock.json', '**/packages.*.lock.json'],
} as const;

export const MARKERS: readonly string[] = ['**/global.json'];
