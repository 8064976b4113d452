import { findGit, type Git } from '@codegenie/exec-allowlist';
import { listWorkTree, type Listing } from '../src';

type Options = Omit<Parameters<typeof listWorkTree>[1], 'git'>;

export const NO_REPOSITORY: Git = {
  version: undefined,
  workTree: undefined,
  query: () => Promise.reject(new Error('git was asked')),
};

export async function list(root: string, options: Options = {}) {
  return listWorkTree(root, { ...options, git: await findGit(root) });
}

/** Lists as on a machine without git. */
export async function walk(root: string, options: Options = {}) {
  return listWorkTree(root, { ...options, git: { ...(await findGit(root)), version: undefined } });
}

export const pathsOf = ({ files }: Listing) => files.map(({ path }) => path);
export const gapsOf = ({ gaps }: Listing) => gaps.map(({ file, reason }) => `${file}: ${reason}`);
export const emptyFiles = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, '']));
