import type { Ecosystem } from '../model';

export const ruby: Ecosystem = {
  name: 'gem',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
