import type { Ecosystem } from '../model';
import { LOCKS, MANIFESTS } from './files';
import { findRubyLocks } from './locks';
import { findRubyProjects, type RubyProject } from './projects';

export const ruby: Ecosystem<RubyProject> = {
  name: 'gem',
  formats: Object.keys({ ...MANIFESTS, ...LOCKS }),
  findProjects: findRubyProjects,
  findLocks: findRubyLocks,
};
