/** The probes behind the page. It is an entry point of its own, so that reading it loads nothing else. */
export const REPORT_NEEDS = [
  'build_system',
  'ci',
  'containers',
  'dependencies',
  'deployment',
  'docs',
  'language_detection',
  'ownership',
] as const;
