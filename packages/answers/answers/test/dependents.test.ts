import { dependentsFinder } from '../src/impact/dependents';

test('a walk over a large Go package looks at each member and importer once', () => {
  const numbered = (folder: string) => Array.from({ length: 100 }, (_, n) => `${folder}/${n}.go`);
  const members = numbered('big');
  const users = numbered('user');
  const imports = users.map((file) => ({ file, target: 'big' }));
  const dependentsOf = dependentsFinder([...members, ...users], imports as never, new Set());
  expect(members.flatMap(dependentsOf)).toEqual([...users, ...members]);
});
