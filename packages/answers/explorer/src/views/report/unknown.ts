// What a view says in place of "none", where it could not see or did not check.
import type { Copy, ReportData } from '../../data/report';
import { hrefOf } from '../../route';
import { link, type Cell } from '../../view';
import { notChecked } from '../vulnerabilities';

export function isHidden({ hidden = [] }: ReportData, topic: string): boolean {
  return hidden.includes(topic);
}

/** `none`, unless a gap may hide something of this topic. */
export function noneOrUnknown(data: ReportData, topic: string, none: Cell): Cell {
  return isHidden(data, topic)
    ? ['Not known.', link('See what was not read.', hrefOf('unknown'))]
    : none;
}

export function uncheckedAmong(copies: readonly Copy[]): Cell {
  return copies.some(({ role }) => role !== 'main') && notChecked('codegenie');
}
