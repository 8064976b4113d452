// Where an import is matched to a package by convention, finding none does not show that it is unused.
import type { Gap } from '@codegenie/answer-kit';
import type { WhyAnswer } from './why';

const UNSEEN: Readonly<Record<string, string | undefined>> = {
  gem: 'the uses of a gem that Bundler.require loads, or whose files are not named after it',
  nuget:
    'the uses of a package that a project opens for all files, or whose namespaces are not named after it',
  composer:
    'the uses of a package through its global functions, or through namespaces that no lock lists',
};

export function guessGaps({ versions, importers }: WhyAnswer): Gap[] {
  return versions.slice(0, 1).flatMap(({ ecosystem, name, role, file, line }): Gap[] => {
    const message = UNSEEN[ecosystem];
    // A gem's methods can be called with neither a `require` nor a constant.
    if (message === undefined || (importers.length > 0 && ecosystem !== 'gem')) return [];
    const remedy = 'search for the names that it defines, as with "git grep"';
    return [
      {
        kind: 'unread_format',
        message,
        remedy,
        hides: ['imports'],
        ecosystems: [ecosystem],
        packages: [name],
        role,
        file,
        line,
      },
    ];
  });
}
