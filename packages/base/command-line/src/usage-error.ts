import { CodegenieError, messageOf, nearest } from '@codegenie/errors';
import type { Definition } from 'clipanion';
import type { App } from './app';
import { commandsOf, wordsOf } from './render-help';

function unknownCommand(argv: readonly string[], app: App): CodegenieError {
  const commands = commandsOf(app).map(([words]) => words);
  const isGroup = (count: number): boolean =>
    commands.some((name) => name.startsWith(`${argv.slice(0, count).join(' ')} `));
  const typed = argv
    .slice(
      0,
      [1, 2, 3].find((count) => !isGroup(count)),
    )
    .join(' ');
  const inGroup = commands.filter((name) => name.startsWith(`${typed} `));
  if (inGroup.length > 1)
    return new CodegenieError(
      'BAD_USAGE',
      `"${typed}" needs another word`,
      `use one of ${inGroup.join(', ')}`,
    );
  const guess = nearest(typed, commands);
  const hint = guess
    ? `did you mean "${app.name} ${guess}"?`
    : `the commands are ${commands.join(', ')}`;
  return new CodegenieError('BAD_USAGE', `there is no command "${typed}"`, hint);
}

/** Turns clipanion's many-line complaint into one line and a hint. */
export function usageError(
  thrown: unknown,
  argv: readonly string[],
  command: Definition | undefined,
  app: App,
): CodegenieError {
  if (!command) return unknownCommand(argv, app);
  const flags = command.options.flatMap(({ definition }) => definition.match(/--?[\w-]+/g) ?? []);
  const unknownFlag = argv
    .map((word) => word.split('=')[0] ?? '')
    .find((word) => word.startsWith('-') && word !== '--' && !flags.includes(word));
  const seeHelp = `see "${command.path} --help"`;
  if (unknownFlag !== undefined) {
    const guess = nearest(unknownFlag, flags);
    return new CodegenieError(
      'BAD_USAGE',
      `${wordsOf(command)} has no option ${unknownFlag}`,
      guess ? `did you mean ${guess}?` : seeHelp,
    );
  }
  const valueless = /Not enough arguments to option (\S+)\./.exec(messageOf(thrown))?.[1];
  if (valueless !== undefined)
    return new CodegenieError('BAD_USAGE', `${valueless} needs a value`, seeHelp);
  const mayMeanFolder = flags.includes('-C') && command.usage === command.path;
  return new CodegenieError(
    'BAD_USAGE',
    `the arguments do not fit "${command.usage}"`,
    mayMeanFolder ? `name another folder with -C <path>, or ${seeHelp}` : seeHelp,
  );
}
