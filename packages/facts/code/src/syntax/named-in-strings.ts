// Settings, mocks and reflection name a definition by its whole path in a string. Nothing checks
// that path, so its last name is a possible use.
import type { Use } from '@codegenie/symbols/building';
import type { Handler } from './walker';

const LONGEST = 200;

/** `pattern` matches a whole literal, and its first group is the name. */
export function withNamedUse(string: Handler, pattern: RegExp, use: Use): Handler {
  return (walker, node, expected) => {
    const name = node.end - node.start > LONGEST ? undefined : pattern.exec(node.text)?.[1];
    if (name !== undefined) walker.loose(name, node.start, use);
    return string(walker, node, expected);
  };
}

/** As in `"shop.cart.Cart"` or `"shop.cart.Cart$Line"`. */
export const JVM_CLASS: RegExp = /^"(?:[a-z]\w*\.){2,}(?:\w+(?:\.|\\?\$))*([A-Z]\w*)"$/;

/**
 * As in `'shop.cart.total'` or `'shop:main'`. With one dot, the name needs a capital or an underscore,
 * or it is a file's extension, and may have no digit, or it could be a token's secret part.
 */
export const PYTHON_PATH: RegExp =
  /^["'][a-z_][a-z\d_]*(?:(?:\.\w+)+\.|(?:\.\w+)*:|\.(?=[A-Z]|[a-z]+_)(?=\D{1,40}$))([A-Za-z_]\w*)["']$/;

/** As in the route to `'admin/carts#show'`. */
export const RAILS_ACTION: RegExp = /^["'][a-z][a-z\d_/]*#([a-z]\w*)["']$/;
