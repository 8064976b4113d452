// Whatever ends the scope of a local.
import { itemOf } from '@codegenie/symbols/building';
import { block, type Handlers } from '../../syntax/walker';
import { declareLocal } from './declarations';
import { readParameters, unwrap } from './declarators';
import { typeIn } from './types';

export const STATEMENTS: Handlers = {
  parameter_list: (walker, node) => void walker.block(() => readParameters(walker, node)),
  catch_clause(walker, node): undefined {
    walker.block(() => {
      readParameters(walker, node.get('parameters'));
      walker.visit(node.get('body'));
    });
  },
  for_range_loop(walker, node): undefined {
    walker.block(() => {
      walker.visit(node.get('initializer'));
      const item = itemOf(walker.visit(node.get('right')));
      declareLocal(walker, unwrap(node.get('declarator')).name, typeIn(walker, node) ?? item);
      walker.visit(node.get('body'));
    });
  },
  compound_statement: block,
  for_statement: block,
  if_statement: block,
  while_statement: block,
  switch_statement: block,
};
