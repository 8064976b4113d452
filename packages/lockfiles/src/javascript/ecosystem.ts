import type { Ecosystem } from '../model';

export const javascript: Ecosystem = {
  name: 'npm',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
