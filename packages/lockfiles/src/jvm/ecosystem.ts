import type { Ecosystem } from '../model';

export const jvm: Ecosystem = {
  name: 'maven',
  formats: [],
  findProjects: () => Promise.resolve([]),
  findLocks: () => Promise.resolve([]),
};
