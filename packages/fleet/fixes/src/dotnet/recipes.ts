import type { Recipe } from '../recipe';

export const DOTNET: readonly Recipe[] = [
  {
    name: 'NuGet',
    ecosystem: 'nuget',
    programs: {},
    // A project with a packages.config also has each version in the paths of its references.
    handles: (file) => /\.(?:[cf]sproj|vbproj|props|targets|lock\.json)$/.test(file),
    open: async (...args) => (await import('./manager')).openNuGet(...args),
  },
];
