import { readFile, signatureOf, writeFileAtomically } from '@codegenie/safe-fs';

const FORMAT_VERSION = 1;
const MAX_BYTES = 65_536;

export interface ToolCacheOptions {
  /** Where versions are remembered. Without it, every call asks the program. */
  readonly file?: string;
  readonly refresh?: boolean;
  readonly onInvalid?: () => void;
}

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}

function readTools(file: string, onInvalid?: () => void): object {
  const bytes = readFile(file, MAX_BYTES);
  // A home folder that we may not enter is not damaged, and would be reported on every run.
  if (!bytes.ok && (bytes.problem === 'missing' || bytes.problem === 'unreadable')) return {};
  try {
    const stored: unknown = JSON.parse(bytes.ok ? bytes.value.toString() : '');
    const tools = fieldOf(stored, 'tools');
    if (
      fieldOf(stored, 'format_version') === FORMAT_VERSION &&
      typeof tools === 'object' &&
      tools !== null
    )
      return tools;
  } catch {
    // Reported below, like any other content that we cannot use.
  }
  onInvalid?.();
  return {};
}

/** A program's version, asked for again only when its executable has changed. */
export async function rememberedVersion(
  tool: { readonly name: string; readonly path: string; ask(): Promise<string | undefined> },
  { file, refresh = false, onInvalid }: ToolCacheOptions,
): Promise<string | undefined> {
  if (file === undefined) return tool.ask();
  const tools = readTools(file, onInvalid);
  const signature = signatureOf(tool.path);
  const known = fieldOf(tools, tool.name);
  const knownVersion = fieldOf(known, 'version');
  if (!refresh && fieldOf(known, 'signature') === signature && typeof knownVersion === 'string')
    return knownVersion;
  const version = await tool.ask();
  const stored = {
    format_version: FORMAT_VERSION,
    tools: { ...tools, [tool.name]: { path: tool.path, signature, version } },
  };
  try {
    writeFileAtomically(file, `${JSON.stringify(stored, null, 2)}\n`);
  } catch {
    // A home folder that cannot be written only costs asking again next time.
  }
  return version;
}
