import type { Ecosystem } from '../model';
import { composerJson } from './composer-json';
import { composerLock } from './composer-lock';
import { findLocks } from './locks';
import { findProjects } from './projects';

export const php: Ecosystem = {
  name: 'composer',
  formats: [composerJson.id, composerLock.id],
  findProjects,
  findLocks,
};
