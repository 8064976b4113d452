import type { Ecosystem } from '../model';

export const python: Ecosystem = {
  name: 'pypi',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
