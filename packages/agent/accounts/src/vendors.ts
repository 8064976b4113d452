import { CLAUDE } from './claude';
import { CODEX } from './codex';
import type { Tool } from './names';
import type { Vendor } from './vendor';

export const VENDORS: Readonly<Record<Tool, Vendor>> = { codex: CODEX, claude: CLAUDE };
