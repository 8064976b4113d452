import {
  leadingRows,
  type Diagnostic,
  type FileReader,
  type Findings,
  type ProbeContext,
  type RepoSnapshot,
} from '@codegenie/probe-contract';
import { depthOf, groupedBy, mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import { graphql, openApi, protobuf } from './contracts';
import type { Details, Document, Facts, Summary } from './facts';
import { DOCUMENTS, GRAPHQL, NOT_A_LICENSE, OPENAPI, PROTOBUF } from './inputs';
import { license } from './license';
import { decisionRecord, prose, readme } from './prose';

export { schema, summarySchema } from './facts';

const NOT_A_DECISION = ['!**/{index,INDEX}.*', '!**/{,*-,*_}{template,TEMPLATE}.*'];

const KINDS: readonly (readonly [
  kind: Document['kind'],
  globs: readonly string[],
  reader: FileReader<Details> | ((file: string) => FileReader<Details>),
])[] = [
  ['readme', DOCUMENTS.readme, readme],
  ['contributing', DOCUMENTS.contributing, prose],
  ['agent_instructions', DOCUMENTS.agent_instructions, prose],
  ['security', DOCUMENTS.security, prose],
  ['license', [...DOCUMENTS.license, ...NOT_A_LICENSE], license],
  ['adr', [...DOCUMENTS.adr, ...NOT_A_DECISION], decisionRecord],
  ['api_contract', PROTOBUF, protobuf],
  ['api_contract', GRAPHQL, graphql],
  ['api_contract', OPENAPI, openApi],
];

/** Every package has a README and a licence, and the summary needs only the nearest. */
const SHOWN_OF_A_KIND: Readonly<Partial<Record<Document['kind'], number>>> = {
  adr: 10,
  api_contract: 10,
};
const SHOWN_BY_DEFAULT = 3;

export async function run(_repo: RepoSnapshot, { files }: ProbeContext): Promise<Findings<Facts>> {
  const warnings: Diagnostic[] = [];
  const documents = new Map<string, Document>();
  for (const [kind, globs, reader] of KINDS) {
    const paths = files.list(...globs).filter((path) => !documents.has(path));
    for (const file of paths) {
      const details = await files.parse(file, typeof reader === 'function' ? reader(file) : reader);
      if (!details.ok) warnings.push(details.problem);
      else if (details.value)
        documents.set(file, {
          kind,
          title: null,
          status: null,
          spdx: null,
          format: null,
          ...details.value,
          role: files.roleOf(file),
          file,
        });
    }
  }
  return { documents: sortedBy(documents.values(), ({ kind, file }) => [kind, file]), warnings };
}

export function summarize(facts: Facts): Summary {
  const rank = ({ kind }: Document): number => KINDS.findIndex(([known]) => known === kind);
  const documents = sortedBy(mainOf(facts.documents), (row) => [rank(row), depthOf(row.file)]);
  const byKind = [...groupedBy(documents, ({ kind }) => kind).values()];
  const shown = new Set(
    byKind.flatMap((rows) => rows.slice(0, SHOWN_OF_A_KIND[rows[0].kind] ?? SHOWN_BY_DEFAULT)),
  );
  const inOrder = [...shown, ...documents.filter((row) => !shown.has(row))];
  return {
    counts: Object.fromEntries(byKind.map((rows) => [rows[0].kind, rows.length])),
    ...leadingRows(
      'documents',
      inOrder.map(({ role: _role, description: _description, ...row }) => withoutBlanks(row)),
      shown.size,
    ),
  };
}
