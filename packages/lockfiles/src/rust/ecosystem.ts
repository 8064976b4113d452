import type { Ecosystem } from '../model';

export const rust: Ecosystem = {
  name: 'cargo',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
