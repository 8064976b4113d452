import type { Reader } from '../model';
import { findLocks } from './locks';
import { findProjects, type JavaScriptProject } from './projects';

export const reader: Reader<JavaScriptProject> = {
  findProjects,
  findLocks,
};
