import type { Reader } from '../model';
import { findRubyLocks } from './locks';
import { findRubyProjects, type RubyProject } from './projects';

export const reader: Reader<RubyProject> = {
  findProjects: findRubyProjects,
  findLocks: findRubyLocks,
};
