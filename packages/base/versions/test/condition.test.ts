import { compileCondition, runtimeScheme, type Scheme, type Verdict } from '../src';

type Case = [scheme: Scheme, condition: string, subject: string, verdict: Verdict];
const SHA = '8e5e7e5ab8b370d6c329ec480221332ada57f0ab';

test.each<Case>([
  ['npm', '<4.17.21', '4.17.4', 'yes'],
  ['npm', '<4.17.21', '4.17.21', 'no'],
  ['npm', '<4.17.21', '4.17.21-rc.1', 'yes'],
  ['npm', '<4.17.21', 'github:a/b', 'possible'],
  ['cargo', '1.2.3', '1.4.0', 'no'],
  ['golang', '<0.17.0', 'v0.0.0-20191109021931-daa7c04131f5', 'yes'],
  ['golang', '>v1.2.3', 'v1.2.4-0.20191109021931-daa7c04131f5', 'yes'],
  ['pypi', '3.2', '3.2.25', 'yes'],
  ['pypi', '==3.2', '3.2.25', 'no'],
  ['pypi', '<2.0', '2.0rc1', 'yes'],
  ['pypi', '==2.1.0', '2.1.0+cpu', 'yes'],
  ['pypi', '==2.1.0+cu118', '2.1.0+cpu', 'no'],
  ['pypi', '~=1!2.2', '1!2.9', 'yes'],
  ['pypi', '>=1,!=1.5.*', '1.5.2', 'no'],
  ['maven', '>=2.0-beta9 <2.17.1', '2.0-rc1', 'yes'],
  ['maven', '(,1.0],[1.2,)', '1.1', 'no'],
  ['maven', '[1.5]', '1.5.0.RELEASE', 'yes'],
  ['maven', '5', '6.0.0-M1', 'no'],
  ['maven', '<2', '${log4j.version}', 'possible'],
  ['gem', '~> 6.1', '7.0.0.rc1', 'no'],
  ['composer', '~1.2', 'v1.9.0', 'yes'],
  ['composer', '<2', 'dev-main', 'possible'],
  ['nuget', '<13.0.1', '13.0.0.9', 'yes'],
  ['tag', '<20', '18-alpine', 'yes'],
  ['tag', '<20', '20-alpine', 'no'],
  ['tag', '<20.5', '20', 'possible'],
  ['tag', '<=20', '20.11.1', 'yes'],
  ['tag', '<20', 'latest', 'possible'],
  ['tag', '>=20', 'alpine3.18', 'possible'],
  ['tag', '>=20', '2${MINOR}', 'possible'],
  ['tag', '<v4', 'v3', 'yes'],
  ['tag', '<v4', SHA, 'possible'],
  ['tag', '<v4', '8e5e7e5', 'possible'],
  ['tag', '20-alpine', '20.1-alpine3.19', 'yes'],
  ['tag', '20-alpine', '20-slim', 'no'],
  ['tag', '20-alpine', '20-${OS}', 'possible'],
  ['tag', 'latest', 'latest', 'yes'],
  ['tag', 'latest', '20', 'no'],
  ['tag', 'latest', '${TAG}', 'possible'],
  ['tag', '8e5e7e5', SHA, 'yes'],
  ['tag', '9e5e7e5', SHA, 'no'],
  ['tag', SHA, 'v4', 'possible'],
  ['tag', '*', 'latest', 'yes'],
  ['runtime', '<20', '>=18', 'possible'],
  ['runtime', '<20', '^16 || ^18', 'yes'],
  ['runtime', '<20', '20.x', 'no'],
  ['runtime', '<20', 'lts/*', 'possible'],
  ['runtime', '<3.10', '3.9', 'yes'],
  ['runtime', '<3.9', '>3.8', 'possible'],
  ['runtime', '<1.22', 'go1.21.5', 'yes'],
  [runtimeScheme('ruby'), '<3', 'ruby-2.7.8', 'yes'],
  [runtimeScheme('php'), '<7.4', '~7.2', 'possible'],
  [runtimeScheme('java'), '8', '1.8', 'yes'],
  [runtimeScheme('java'), '>=1.8', '7', 'no'],
  [runtimeScheme('java'), '<17', '11.0.2-tem', 'yes'],
])('%s: %s holds for the version %s: %s', (scheme, condition, version, verdict) => {
  expect(compileCondition(scheme, condition)?.({ version })).toBe(verdict);
});

test.each<Case>([
  ['npm', '<4.17.21', '^4.17.0', 'possible'],
  ['npm', '<4.17.21', '^3.0.0', 'yes'],
  ['npm', '<4.17.21', '^4.17.21', 'no'],
  ['npm', '<4.0.0', '4.x', 'no'],
  ['npm', '1 || 2', '>=1.5.0 <3.0.0', 'yes'],
  ['npm', '<2', 'next', 'possible'],
  ['npm', '<2', '', 'possible'],
  ['npm', '<2', '>3 <1', 'possible'],
  ['cargo', '>=1.5', '1.2', 'possible'],
  ['cargo', '>=0.3', '0.2.1', 'no'],
  ['cargo', '>=1.3', '1.2.*', 'no'],
  ['pypi', '2', '>=2.1,<3', 'yes'],
  ['pypi', '>=1.5', '~=1.4.2', 'no'],
  ['pypi', '>=1.5', '^1.4.2', 'possible'],
  ['maven', '>=2', '[1.0,2.0)', 'no'],
  ['maven', '>=2', ']1.0,2.0]', 'possible'],
  ['maven', '<2', '1.+', 'yes'],
  ['maven', '<2', 'latest.release', 'possible'],
  ['gem', '<7', '~> 6.1, >= 6.1.4', 'yes'],
  ['composer', '>=8', '^6.0|^7.0@dev', 'no'],
  ['nuget', '<7', '6.*', 'yes'],
])('%s: %s holds for the range %s: %s', (scheme, condition, range, verdict) => {
  expect(compileCondition(scheme, condition)?.({ version: null, range })).toBe(verdict);
});

test.each(['', '<', '<<2', 'old', '>2 <1', '1 ||', '[1,2', '(1)', '1-a.x', '1'.repeat(300)])(
  '"%s" is no condition',
  (text) => expect(compileCondition('npm', text)).toBeUndefined(),
);

test.each([
  ['1.0 - 2.1', '2.1.7', '2.2.0'],
  ['1 - 2', '2.9.0', '3.0.0'],
  ['1.0.0 - 2.1.0', '2.1.0', '2.1.1'],
])("Composer's %s reaches to %s and stops before %s", (range, inside, beyond) => {
  const asked = compileCondition('composer', range);
  expect([asked({ version: inside }), asked({ version: beyond })]).toEqual(['yes', 'no']);
  expect(compileCondition('composer', inside)({ range })).toBe('possible');
});
