import { cite, section, type Section } from '@codegenie/answer-kit';
import { MOST_NODES, type CallNode, type CallsAnswer, type PathAnswer } from './call-tree';
import { headingOf } from './look-up';
import { noneFound, UNSEEN_CALLS } from './references';

const SHOWN_ROWS = 200;

function rowOf({ name, file, lines, certainty }: CallNode, indent: string): string[] {
  return [indent + name, `${file}:${lines.join(',')}`, certainty === 'exact' ? '' : certainty];
}

function treeRows(nodes: readonly CallNode[], indent = ''): string[][] {
  return nodes.flatMap((node) => [
    rowOf(node, indent),
    ...treeRows(node.calls ?? [], `${indent}  `),
  ]);
}

function ours(nodes: readonly CallNode[]): CallNode[] {
  return nodes
    .filter(({ definition }) => definition)
    .map((node) => ({ ...node, calls: node.calls && ours(node.calls) }));
}

export function describeCalls(
  { definition, direction, calls, is_cut: isCut, may_be_called_unseen: isUnseen }: CallsAnswer,
  hasGaps: boolean,
): Section[] {
  const isUp = direction === 'callers';
  const rows = treeRows(isUp ? calls : ours(calls));
  const outside = isUp ? [] : calls.filter((node) => !node.definition);
  const others = [...new Set(outside.map(({ name }) => name))];
  const none = isUp ? noneFound('call', hasGaps) : 'no definition of the repository';
  return [
    ...section(
      `${isUp ? 'Callers' : 'Callees'} of ${headingOf(definition)}`,
      rows.length > 0 ? rows : [[none]],
      SHOWN_ROWS,
    ),
    ...section('', isUnseen && rows.length > 0 ? [[UNSEEN_CALLS]] : []),
    ...section('From outside, or not resolved', others.length > 0 ? [[others.join(', ')]] : []),
    ...section(
      '',
      isCut ? [[`The tree was cut at ${MOST_NODES} calls. Ask about one of its branches.`]] : [],
    ),
  ];
}

export function describePath({ definition, to, path }: PathAnswer): Section[] {
  const title = `From ${definition.qualified_name} to ${to.qualified_name}`;
  const none =
    'no chain of calls by name was found; one through a stored callback, reflection or a library cannot be seen';
  return section(
    title,
    path
      ? [[definition.qualified_name, cite(definition)], ...path.map((node) => rowOf(node, '→ '))]
      : [[none]],
  );
}
