import type { Ecosystem } from '../model';

export const dotnet: Ecosystem = {
  name: 'nuget',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
