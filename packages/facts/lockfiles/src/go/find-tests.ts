import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';
import { kindNamedBy, kindOfPath } from '../testing/kind';
import { below } from '../testing/paths';
import type { Claim, Survey } from '../testing/survey';

const IGNORED_BY_GO = /(?:^|\/)(?:[._]|(?:testdata|vendor)\/)/;

const source = textReader('go', (text) =>
  ok({
    isIgnored: /^\/\/go:build ignore *(?:$|&&)/m.test(text),
    // A file behind such a tag is skipped unless the command names it.
    tag:
      /^\/\/go:build (.*)/m
        .exec(text)?.[1]
        ?.split(/[^\w!]+/)
        .find((word) => !word.startsWith('!') && kindNamedBy(word)) ?? null,
  }),
);

export async function findTests(survey: Survey): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const file of survey.withExtension('go').filter((path) => path.endsWith('_test.go'))) {
    const [project] = survey.projectsAbove(file, 'golang');
    const folder = project?.path ?? '.';
    if (IGNORED_BY_GO.test(below(folder, file))) continue;
    const found = await survey.read(file, source);
    if (!found || found.isIgnored) continue;
    const flag = found.tag === null ? '' : `-tags ${found.tag} `;
    claims.push({
      file,
      project,
      framework: 'go',
      kind: kindNamedBy(found.tag ?? '') ?? kindOfPath(folder, file),
      command: project ? `go test ${flag}./...` : null,
    });
  }
  return claims;
}
