// A fleet has a million places where a package is used. As text they take a few bytes each, and the
// page reads only those of the item or the repository that it shows.

export const TRAITS = ['direct', 'dev', 'CI', 'example', 'fixture', 'vendored'] as const;

export interface Use {
  /** Positions in the page's `repositories` and `files`. */
  readonly repository: number;
  readonly file: number;
  readonly line: number | null;
  readonly traits: readonly (typeof TRAITS)[number][];
}

const RADIX = 36;

export function encodeUse({ repository, file, line, traits }: Use): string {
  const bits = traits.reduce((sum, trait) => sum | (1 << TRAITS.indexOf(trait)), 0);
  return ` ${[repository, file, line ?? 0, bits].map((part) => part.toString(RADIX)).join('.')}`;
}

/** All of them, or those of one repository. */
export function decodeUses(text: string = '', only?: number): Use[] {
  const start = only === undefined ? '' : `${only.toString(RADIX)}.`;
  if (!text.includes(` ${start}`)) return [];
  return text
    .split(' ')
    .filter((one) => one !== '' && one.startsWith(start))
    .map((one) => {
      const [repository = 0, file = 0, line = 0, bits = 0] = one
        .split('.')
        .map((part) => Number.parseInt(part, RADIX));
      const traits = TRAITS.filter((_, bit) => bits & (1 << bit));
      return { repository, file, line: line || null, traits };
    });
}
