import type { Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import type { Diagnostic, FileReader, ProbeFiles, ReadProblem } from '@codegenie/probe-contract';

/** A reader of decoded text: no BOM, and `\n` line ends. */
export function textReader<Facts>(
  id: string,
  parse: (text: string) => Result<Facts, ReadProblem>,
): FileReader<Facts> {
  return { id, parse: (bytes) => parseText(bytes, parse) };
}

/** The facts of each of these files, by path. One that cannot be read adds one warning instead. */
export async function readEach<Facts>(
  files: ProbeFiles,
  paths: readonly string[],
  reader: FileReader<Facts>,
  warnings: Diagnostic[],
): Promise<Map<string, Facts>> {
  const found = new Map<string, Facts>();
  for (const path of paths) {
    const parsed = await files.parse(path, reader);
    if (parsed.ok) found.set(path, parsed.value);
    else warnings.push(parsed.problem);
  }
  return found;
}
