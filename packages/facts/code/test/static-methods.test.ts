import { expectMarks } from './indexed';

/** Calls on a receiver of which nothing is known, in enough files to make `of` the commoner name. */
const strangers = (mark = '') =>
  Object.fromEntries(
    Array.from({ length: 8 }, (_, n) => [
      `Stranger${n}.java`,
      `class Stranger${n} {\n  void run(lib.Box box) { box.open().of(1); }${mark}\n}`,
    ]),
  );

test('a static method of an interface is called only where the interface is named', () =>
  expectMarks({
    ...strangers(),
    'shop/Price.java': 'package shop;\npublic interface Price { static Price of(int cents) {} }',
    'Named.java': 'class Named {\n  Object a = shop.Price.of(1); // → Price.of\n}',
    'Opened.java': 'import static shop.Price.*;\nclass Opened { Object a = of(1); } // → Price.of',
  }));

test('or where an alias of it is', () =>
  expectMarks({
    ...strangers(' // → Price.of?'),
    'Price.java': 'public interface Price { static Price of(int cents) {} }',
    'Cost.kt': 'typealias Cost = Price',
    'Till.kt': 'val cost = Cost.of(1) // → Price.of?',
  }));

test('that of a class with no values is called only where it or a subclass is named', () =>
  expectMarks({
    ...strangers(),
    'Prices.java': 'class Prices { static int of(int cents) {} }',
    'Rates.java': 'class Rates extends Prices {}',
    'Fees.java': 'class Fees extends Rates {\n  int fee = of(1); // → Prices.of\n}',
    'Till.java': 'class Till {\n  int fee = Fees.of(1); // → Prices.of\n}',
  }));

test.each(['Prices', 'Rates'])('a value of %s takes it into any file', (type) =>
  expectMarks({
    ...strangers(' // → Prices.of?'),
    'Prices.java': 'class Prices { static int of(int cents) {} }',
    'Rates.java': 'class Rates extends Prices {}',
    'Shop.java': `class Shop { static ${type} list() {} }`,
    'Till.java': 'class Till {\n  int fee = Shop.list().of(1); // → Prices.of\n}',
  }),
);
