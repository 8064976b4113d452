import type { Ecosystem } from '../model';

export const go: Ecosystem = {
  name: 'golang',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
