import { expectMarks, indexed } from './indexed';

const SHOP = {
  'cart.js': 'class Cart { total() {} }\nmodule.exports = Cart;',
  'box.mjs': 'export class Box { total() {} }',
};

test('types parameters, results, variables, fields and casts', () =>
  expectMarks({
    ...SHOP,
    'till.js': `const Cart = require('./cart');
/**
 * @param {?Cart} cart
 * @param {Array.<Cart>=} [others=[]]
 * @param {...!Cart} rest
 */
// eslint-disable-next-line
function pay(cart, others, ...rest) {
  cart.total(); // → Cart.total
  others.forEach((one) => one.total()); // → Cart.total
  rest[0].total(); // → Cart.total
}
/** @returns {Promise<Map<string,
 *   Cart>>} */
const load = async () => fetch();
class Till {
  /** @type {Cart} */
  open;
  constructor(given) {
    /** @type {Cart | undefined} */
    this.last = given;
  }
  async close(unknown, /** @type {Cart} */ inline) {
    this.open.total(); // → Cart.total
    this.last.total(); // → Cart.total
    (await load()).get('a').total(); // → Cart.total
    inline.total(); // → Cart.total
    /** @type {Cart} */
    let local;
    local = unknown;
    local.total(); // → Cart.total
    /** @type {Cart} */ (unknown).total(); // → Cart.total
    /** @type {Cart} */ (unknown.a).b.total(); // → Cart.total? Box.total?
    /** @type {Cart} */ (unknown.a + 1).total(); // → Cart.total
    unknown.total(); // → Cart.total? Box.total?
  }
}
/** @this {Cart} */
function bound() { this.total(); } // → Cart.total
/** @type {(cart: Cart) => void} */
exports.handle = (cart) => cart.total(); // → Cart.total`,
  }));

test('follows what a comment imports and defines', () =>
  expectMarks({
    ...SHOP,
    'types.js': `/** @typedef {import('./cart')} Basket */
/**
 * @typedef {object} Order
 * @property {Basket} cart
 * @prop {import('./box.mjs').Box[]} [boxes]
 */
/** @typedef {Order[]} Orders */
module.exports = {};`,
    'ship.mjs': `/** @import { Box as Crate } from './box.mjs' */
/** @typedef {import('./types').Orders} Orders */
/**
 * @param {Orders} orders
 * @param {Object} options
 * @param {Crate} options.spare
 */
export function ship([first], { spare, other }) {
  first.cart.total(); // → Cart.total
  first.boxes[0].total(); // → Box.total
  spare.total(); // → Box.total
  other.total(); // → Cart.total? Box.total?
}`,
  }));

test('hides no use behind a type that is vague, unknown or malformed', () =>
  expectMarks({
    ...SHOP,
    'till.js': `const Basket = require('./cart');
/**
 * @param {Cart} notImported
 * @param {Object} vague
 * @param {Array<Cart>} inside
 * @param {function(string): *} closure
 * @param {Cart unclosed
 */
function pay(notImported, vague, inside, closure, unclosed) {
  notImported.total(); // → Cart.total? Box.total?
  vague.total(); // → Cart.total? Box.total?
  inside[0].total(); // → Cart.total? Box.total?
  closure().total(); // → Cart.total? Box.total?
  unclosed.total(); // → Cart.total? Box.total?
}
/** @returns {Object} */
function make() { return new Basket(); }
make().total(); // → Cart.total`,
    'typed.ts': `import { Box } from './box.mjs';
/** @param {Box} ignored */
const pay = (ignored) => ignored.total(); // → Cart.total? Box.total?`,
  }));

test('lists a typedef as a definition, and each type in a comment as a use', async () => {
  const { symbols } = await indexed({
    'a.js': `/**
 * What is bought.
 * @typedef {Object} Order
 * @property {number} size
 */
/** @param {Order} order */
function pay(order) {}
/** @throws {Order} */
function fail() {}`,
    'b.js': "/** @typedef {import('./a').Order} Order */\npay();",
  });
  const [order, ...others] = symbols.named('Order');
  expect(others).toEqual([]);
  expect(order).toMatchObject({
    line: 3,
    signature: 'type Order',
    documentation: 'What is bought.',
  });
  expect(symbols.named('Order.size')).toMatchObject([{ line: 4, signature: 'size: number' }]);
  const places = (name: string) =>
    symbols.references(symbols.named(name)[0]).map(({ file, line }) => `${file}:${line}`);
  expect(places('Order')).toEqual(['a.js:6', 'a.js:8', 'b.js:1']);
  expect(places('pay')).toEqual(['b.js:2']);
});

test('@template carries a type through a function, a class and a typedef', () =>
  expectMarks({
    'a.js': `export class A { run() {} }
export class B { run() {} }
/**
 * @template K, V
 * @param {K} key
 * @param {V} value
 * @returns {V}
 */
function second(key, value) { return remember(key, value); }
/** @template T */
class Box {
  /** @param {T} item */
  constructor(item) { this.item = item; }
}
/** @extends {Box<B>} */
class Crate extends Box {}
/**
 * @template T
 * @typedef {object} Pair
 * @property {T} left
 */
/**
 * @template {A} [T=A]
 * @param {T} bounded
 * @param {Pair<B>} pair
 * @param {Crate} crate
 */
function use(bounded, pair, crate) {
  second(new A(), new B()).run(); // → B.run
  new Box(new A()).item.run(); // → A.run
  crate.item.run(); // → B.run
  pair.left.run(); // → B.run
  bounded.run(); // → A.run
}`,
  }));

test('@callback is a function type, and says nothing of the function after it', () =>
  expectMarks({
    'a.js': `export class A { run() {} }
export class B { run() {} }
/**
 * @template T
 * @callback Visitor
 * @param {T} item
 * @returns {B}
 */
/**
 * @callback Listener
 * @param {A} item
 */
function plain(item) {
  item.run(); // → A.run? B.run?
}
/** @param {Visitor<A>} visit */ // → Visitor
function each(visit) {
  visit().run(); // → B.run
}
each((item) => item.run()); // → A.run
/** @type {Listener} */
const listen = (item) => item.run(); // → A.run`,
  }));

test("reads Closure's function types, and a question mark after a type", () =>
  expectMarks({
    'a.js': `export class A { run() {} }
export class B { run() {} }
/**
 * @param {function(this:B, Map<string, B>, A=): B} visit
 * @param {A?} maybe
 */
function each(visit, maybe) {
  visit().run(); // → B.run
  maybe.run(); // → A.run
}
each((all, one) => one.run()); // → A.run`,
  }));
