// Settings, mocks, annotations and reflection name a definition in a string. Nothing checks that
// name, so it is a possible use.
import type { Use } from '@codegenie/symbols/building';
import type { SyntaxNode } from './node';
import type { Handler, Walker } from './walker';

const LONGEST = 200;

export interface Naming {
  /** Matches a whole literal. Its first group is the name. */
  readonly literal: RegExp;
  /** Matches the code just before it, where the literal alone says too little. */
  readonly after?: RegExp;
  readonly use: Use;
}

export function addNamedUses(walker: Walker, node: SyntaxNode, namings: readonly Naming[]): void {
  const { source, start, end } = node;
  for (const { literal, after, use } of end - start > LONGEST ? [] : namings) {
    const name = literal.exec(node.text)?.[1];
    if (name === undefined) continue;
    if (after?.test(source.slice(Math.max(0, start - LONGEST), start)) ?? true)
      walker.loose(name, start, use);
  }
}

export function withNamedUses(string: Handler, namings: readonly Naming[]): Handler {
  return (walker, node, expected) => {
    addNamedUses(walker, node, namings);
    return string(walker, node, expected);
  };
}

/** The first argument of one of these annotations, or the value of one of these keys. Either may be a list. */
function givenTo(annotations: string, keys: string): RegExp {
  const lead = String.raw`\b(?:(?:${annotations})\((?:value ?= ?)?|(?:${keys}) ?[=:])`;
  return new RegExp(String.raw`${lead}\s*[{[]?\s*(?:"[^"]*",\s*)*$`);
}

export const IN_JVM: readonly Naming[] = [
  // As in `"shop.cart.Cart"`, `"shop.cart.Cart$Line"` or `"shop.cart.Cart#total"`.
  {
    literal: /^"[a-z][a-z\d_]*\.(?:[a-z]\w*\.)+(?:\w+(?:\.|\\?\$))*([A-Z]\w*)(?:#\w+)?"$/,
    use: 'type',
  },
  {
    literal: /^"(?:[\w.$]+#)?(\w+)(?:\([\w., ]*\))?"$/,
    after: givenTo(
      'MethodSource|FieldSource|EnabledIf|DisabledIf|Before|After|AfterReturning|AfterThrowing|Around',
      'dataProvider|dependsOnMethods|initMethod|destroyMethod|fallbackMethod|mappedBy|pointcut',
    ),
    use: 'call',
  },
];

export const IN_CSHARP: readonly Naming[] = [
  {
    literal: /^"(\w+)"$/,
    after: givenTo(
      'MemberData|TestCaseSource|TestFixtureSource|ValueSource|DynamicData|ForeignKey|InverseProperty',
      'ErrorMessageResourceName',
    ),
    use: 'read',
  },
  // An action of ASP.NET's, or a navigation of Entity Framework's.
  {
    literal: /^"(?:\w+\.)*(\w+)"$/,
    after: /\b(?:(?:RedirectTo|CreatedAt|Url\.)Action|Include)\(\s*$/,
    use: 'read',
  },
];

/** As in `#[serde(default = "defaults::port")]`. */
export const IN_RUST_ATTRIBUTES: readonly Naming[] = [
  {
    literal: /^"(?:\w+::)*(\w+)"$/,
    after:
      /\b(?:default|\w*with|skip_serializing_if|getter|from|try_from|into|remote|function) ?= ?$/,
    use: 'call',
  },
];

const PHP_CALLS_FIRST = String.raw`array_map|call_user_func(?:_array)?|is_callable|function_exists|fromCallable|ob_start|register_shutdown_function|set_\w+_handler|spl_autoload_register`;
const PHP_CALLS_LATER = String.raw`u[ak]?sort|array_(?:filter|reduce|walk\w*)|preg_replace_callback|(?:add|remove|has)_(?:action|filter|shortcode)|add_(?:\w+_page|meta_box|settings_\w+)|register_\w+_hook`;

export const IN_PHP: readonly Naming[] = [
  { literal: /^'\\{0,2}(?:[A-Z]\w*\\{1,2})+([A-Z]\w*)'$/, use: 'type' },
  // An event subscriber's `KernelEvents::REQUEST => 'onRequest'`, with a priority or without.
  {
    literal: /^'([a-z]\w*)'$/,
    after: /(?:Events?::\w+|Event::class) ?=>\s*(?:\[\s*(?:\[[^\]]*\],\s*)*\[?\s*)?$|\bmethod: ?$/,
    use: 'call',
  },
  // A callback of PHP's own functions or of WordPress's hooks.
  {
    literal: /^['"](?:\w*\\{1,2})*([a-z_]\w*)['"]$/i,
    after: new RegExp(
      String.raw`\b(?:(?:${PHP_CALLS_FIRST})\(|(?:${PHP_CALLS_LATER})\([^;]*,)\s*(?:__NAMESPACE__\s*\.\s*)?$`,
    ),
    use: 'call',
  },
  // A policy's ability in Laravel. With a digit, it may be a key for a payment.
  { literal: /^['"]([a-z][A-Za-z]{0,30})['"]$/, after: /\bauthorize\(\s*$/, use: 'call' },
  // A mock of PHPUnit's or Mockery's.
  {
    literal: /^['"](\w+)['"]$/,
    after: /(?:->|::)(?:method|expects|allows|should(?:Not)?(?:Receive|HaveReceived))\(\s*$/,
    use: 'call',
  },
];

/**
 * As in `'shop.cart.total'` or `'shop:main'`. With one dot, the name needs a capital or an underscore,
 * or it is a file's extension, and may have no digit, or it could be a token's secret part.
 */
export const IN_PYTHON: readonly Naming[] = [
  {
    literal:
      /^["'][a-z_][a-z\d_]*(?:(?:\.\w+)+\.|(?:\.\w+)*:|\.(?=[A-Z]|[a-z]+_)(?=\D{1,40}$))([A-Za-z_]\w*)["']$/,
    use: 'read',
  },
  // A fixture, a field that is validated, or a related model.
  {
    literal: /^["'](?:[a-z_]\w*\.(?=[A-Z]))?([A-Za-z_]\w*)["']$/,
    after:
      /\b(?:usefixtures|getfixturevalue|(?:field_)?validator|field_serializer|validates|relationship|ForeignKey|(?:OneToOne|ManyToMany)Field)\(\s*(?:["']\w+["'],\s*)*$/,
    use: 'read',
  },
];

/** As in the route to `'admin/carts#show'`. */
export const IN_RUBY: readonly Naming[] = [
  { literal: /^["'][a-z][a-z\d_/]*#([a-z]\w*)["']$/, use: 'call' },
  { literal: /^["'](?:\w*::)*([A-Z]\w*)["']$/, after: /\bclass_name(?::| ?=>)\s*$/, use: 'type' },
  // With capitals or digits, it may be a secret that a socket sends.
  { literal: /^["']([a-z_]+[?!]?)["']$/, after: /\b(?:(?:public_)?send|try)[( ]\s*$/, use: 'call' },
];
