import type { Ecosystem } from '../model';
import { LOCKS, MANIFESTS } from './files';
import { findLocks } from './locks';
import { findProjects, type JavaScriptProject } from './projects';

export const javascript: Ecosystem<JavaScriptProject> = {
  name: 'npm',
  formats: [...Object.keys(MANIFESTS), ...Object.keys(LOCKS)],
  findProjects,
  findLocks,
};
