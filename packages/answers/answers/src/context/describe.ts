import { cite, section, type Section } from '@codegenie/answer-kit';
import { describeCommands } from '../impact/describe';
import type { ContextAnswer, Reading, Signature } from './context';

/** As a terminal prints them, which takes more room than a tool's reply. */
export function bytesOf(sections: readonly Section[]): number {
  const lines = sections.flatMap(({ title, rows }) => [
    title,
    '',
    ...rows.map((row) => `  ${row.join('  ')}`),
  ]);
  return Buffer.byteLength(`${lines.join('\n')}\n`);
}

function lineOf({ file, line, signature, qualified_name: name }: Signature, near?: string): string {
  return `${file === near ? `:${line}` : cite({ file, line })} ${signature || name}`;
}

function describeReading({
  qualified_name: name,
  file,
  first_line: first,
  last_line: last,
  source,
  callers,
  callees,
}: Reading): Section[] {
  const code = source.flatMap(({ line, text }, at) => {
    const isAfterCut = at > 0 && line - (source[at - 1]?.line ?? line) > 2;
    return [...(isAfterCut ? ['…'] : []), `${line} ${text}`];
  });
  const rest = (source.at(-1)?.line ?? last) < last ? ['…'] : [];
  const others = [
    ...callers.map((one) => `used by ${lineOf(one, file)}`),
    ...callees.map((one) => `calls ${lineOf(one, file)}`),
  ];
  return section(
    `${name}, ${file}:${first}-${last}`,
    [...code, ...rest, ...others].map((text) => [text]),
  );
}

export function describeContext({
  query,
  definitions,
  others,
  tests,
}: Omit<ContextAnswer, 'estimated_tokens'>): Section[] {
  if (definitions.length + others.length === 0)
    return section('', [[`No definition in the code that was read matches "${query}".`]]);
  return [
    ...definitions.flatMap(describeReading),
    ...section(
      'Other matches',
      others.map((one) => [lineOf(one)]),
    ),
    ...section(
      'Likeliest tests',
      tests.flatMap((one) => one.files.map((file) => [file])),
    ),
    ...describeCommands(tests),
  ];
}
