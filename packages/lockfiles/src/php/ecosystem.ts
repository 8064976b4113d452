import type { Ecosystem } from '../model';

export const php: Ecosystem = {
  name: 'composer',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
