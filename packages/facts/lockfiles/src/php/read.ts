import type { Reader } from '../model';
import { findLocks } from './locks';
import { findProjects } from './projects';

export const reader: Reader = {
  findProjects,
  findLocks,
};
