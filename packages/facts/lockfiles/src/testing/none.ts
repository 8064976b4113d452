import type { Ecosystem } from '../ecosystem';

/** For a package manager whose projects' tests belong to a language that another ecosystem has. */
export const NO_TESTS: Ecosystem['tests'] = {
  extensions: [],
  usual: [],
  load: () => Promise.resolve({ findTests: () => Promise.resolve([]) }),
};
