// The test frameworks that we know by name, and whose suites `test_inventory` does not read.
import type { ProbeFiles } from '@codegenie/probe-contract';
import type { Facts as Dependencies } from '../dependencies/facts';
import type { Gap } from './facts';

/** Those that are known by their files, and the purl type of what they test, if it is always one. */
export const UNREAD_TEST_FILES: readonly { name: string; glob: string; ecosystem?: string }[] = [
  { name: 'Gherkin', glob: '**/*.feature' },
  { name: 'Bats', glob: '**/*.bats' },
  { name: 'Robot Framework', glob: '**/*.robot' },
  { name: 'Pester', glob: '**/*.Tests.ps1' },
  { name: 'PHPT', glob: '**/*.phpt' },
  { name: 'Codeception', glob: '**/*Cest.php', ecosystem: 'composer' },
  { name: 'phpspec', glob: '**/spec/**/*Spec.php', ecosystem: 'composer' },
  { name: 'Terraform', glob: '**/*.tftest.hcl' },
];

/** Those that are known by the npm package that runs them. */
const UNREAD_RUNNERS: ReadonlyMap<string, string> = new Map([
  ['qunit', 'QUnit'],
  ['tape', 'tape'],
  ['uvu', 'uvu'],
  ['@hapi/lab', 'lab'],
  ['@japa/runner', 'Japa'],
  ['@web/test-runner', 'Web Test Runner'],
  ['@wdio/cli', 'WebdriverIO'],
  ['nightwatch', 'Nightwatch'],
  ['testcafe', 'TestCafe'],
  ['codeceptjs', 'CodeceptJS'],
  ['protractor', 'Protractor'],
]);

function testGap(name: string, ecosystem: string | undefined): Omit<Gap, 'role' | 'file'> {
  return {
    kind: 'unread_format',
    message: `which ${name} tests there are, and what they test`,
    remedy: 'run all of them',
    hides: ['tests'],
    ...(ecosystem !== undefined && { ecosystems: [ecosystem] }),
  };
}

export function testGaps(files: ProbeFiles, dependencies: Dependencies | undefined): Gap[] {
  const byFiles = UNREAD_TEST_FILES.flatMap(({ name, glob, ecosystem }): Gap[] => {
    const [file, ...more] = files.list(glob).filter((one) => files.roleOf(one) === 'main');
    if (file === undefined) return [];
    const count = more.length > 0 && { files: more.length + 1 };
    return [{ ...testGap(name, ecosystem), ...count, role: 'main', file }];
  });
  const byRunners = (dependencies?.packages ?? []).flatMap((row): Gap[] => {
    const name = row.ecosystem === 'npm' ? UNREAD_RUNNERS.get(row.name) : undefined;
    if (name === undefined) return [];
    return row.declared_by.map(({ file, line }) => ({
      ...testGap(name, 'npm'),
      role: files.roleOf(file),
      file,
      line,
    }));
  });
  return [...byFiles, ...byRunners];
}
