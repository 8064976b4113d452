import type { App } from '../app';
import { bashScript } from './bash';
import type { Choices } from './command';
import { fishScript } from './fish';
import { treeOf } from './tree';
import { zshScript } from './zsh';

const SHELLS = new Map([
  ['bash', bashScript],
  ['zsh', zshScript],
  ['fish', fishScript],
]);

export function scriptFor(shell: string, app: App, choices: Choices): string | undefined {
  return SHELLS.get(shell)?.(app.name, treeOf(app, choices));
}
