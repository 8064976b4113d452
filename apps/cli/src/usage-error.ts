import { CodegenieError, messageOf, nearest } from '@codegenie/errors';
import type { Definition } from 'clipanion';

function wordsOf({ path }: Definition): string {
  return path.replace(/^codegenie /, '');
}

function unknownCommand(argv: readonly string[], commands: readonly string[]): CodegenieError {
  const isGroup = commands.some((name) => name.startsWith(`${argv[0]} `));
  const typed = argv.slice(0, isGroup ? 2 : 1).join(' ');
  const guess = nearest(typed, commands);
  const hint = guess
    ? `did you mean "codegenie ${guess}"?`
    : `the commands are ${commands.join(', ')}`;
  return new CodegenieError('BAD_USAGE', `there is no command "${typed}"`, hint);
}

/** Turns clipanion's many-line complaint into one line and a hint. */
export function usageError(
  thrown: unknown,
  argv: readonly string[],
  definitions: readonly Definition[],
): CodegenieError {
  const command = definitions.find((definition) =>
    `${argv.join(' ')} `.startsWith(`${wordsOf(definition)} `),
  );
  if (!command) return unknownCommand(argv, definitions.map(wordsOf));
  const flags = command.options.flatMap(({ definition }) => definition.match(/--[\w-]+/g) ?? []);
  const unknownFlag = argv
    .map((word) => word.split('=')[0] ?? '')
    .find((word) => word.startsWith('-') && word !== '--' && !flags.includes(word));
  const guess = unknownFlag === undefined ? undefined : nearest(unknownFlag, flags);
  const [complaint = ''] = messageOf(thrown).split('\n');
  const message =
    unknownFlag === undefined
      ? complaint.replace(/\.$/, '')
      : `${wordsOf(command)} has no option ${unknownFlag}`;
  return new CodegenieError(
    'BAD_USAGE',
    message,
    guess ? `did you mean ${guess}?` : `see "${command.path} --help"`,
  );
}
