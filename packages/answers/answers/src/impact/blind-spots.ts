export type BlindSpot = {
  readonly reason:
    | 'computed_import'
    | 'unparsed_file'
    | 'unparsed_language'
    | 'configuration'
    | 'started_program'
    | 'auto_import'
    | 'no_test_found'
    | 'unresolved_import';
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
};

/** How a change spreads where no import can be followed. */
export type Spread =
  | 'nowhere'
  | 'folder'
  | 'runner'
  | 'project'
  | 'nearby_tests'
  | 'heir'
  | 'binding'
  | 'build_logic'
  | 'dependent'
  | 'untraced';

const WHY: Readonly<Record<Exclude<Spread, 'nowhere'>, Pick<BlindSpot, 'reason' | 'message'>>> = {
  folder: {
    reason: 'configuration',
    message: 'a manifest, lock or config changed, so every test below its folder is listed',
  },
  runner: {
    reason: 'configuration',
    message:
      "a test runner's config uses the change, so the nearest tests of its project are listed",
  },
  project: {
    reason: 'unparsed_file',
    message: 'its users cannot be followed, so any tests of its project are listed',
  },
  nearby_tests: {
    reason: 'unparsed_file',
    message: 'its users cannot be followed, so the nearest tests are listed',
  },
  binding: {
    reason: 'unparsed_language',
    message: "it builds a module for another language, so that language's nearest tests are listed",
  },
  build_logic: {
    reason: 'configuration',
    message: "it is part of the build's own code, so every test of that build is listed",
  },
  heir: {
    reason: 'configuration',
    message: 'it builds on settings that changed, so every test below its folder is listed',
  },
  dependent: {
    reason: 'configuration',
    message:
      'it depends on a project that the change reaches and imports nothing of it, so its tests are listed',
  },
  untraced: {
    reason: 'no_test_found',
    message: "no test was seen to use it, so its project's tests are listed",
  },
};

export function spotFor(file: string, spread: Spread): BlindSpot[] {
  return spread === 'nowhere' ? [] : [{ ...WHY[spread], file }];
}
