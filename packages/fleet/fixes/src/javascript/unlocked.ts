import { posix } from 'node:path';
import type { Files } from '../files';
import type { Manager, Workbench } from '../recipe';
import { openRegistry } from './registry/client';
import { registrySettings } from './registry/settings';
import { RULES } from './specifiers';

/** A version that a package.json pins, and that no lock has, is edited as text. */
export function openUnlocked(file: string, files: Files, workbench: Workbench): Manager {
  const settings = registrySettings(workbench, files, posix.dirname(file), {
    program: 'npm',
    user: [],
    project: [],
  });
  return { ...openRegistry(workbench, settings), rules: RULES, hasCopies: true };
}
