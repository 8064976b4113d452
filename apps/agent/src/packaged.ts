import { join } from 'node:path';

/** The prompts that ship with this app. This file is as deep in it as the bundle is. */
export const PACKAGED_PROMPTS = join(__dirname, '../prompts');
