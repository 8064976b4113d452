// A field of no stated type holds whatever any code gives it.
import { expectMarks } from './indexed';

const PYTHON_PAIR = 'class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n';
const PAIR = 'export class A { run() {} }\nexport class B { run() {} }';

test('Python: a subclass gives a field another type', () =>
  expectMarks({
    'pair.py': PYTHON_PAIR,
    'base.py': `from pair import A
class Base:
    maker = A
    shown = A()
    def __init__(self):
        self.job = A()
        self.kept = A()
        self.reset = A()
    def go(self):
        self.job.run() # → A.run? B.run?
        self.maker().run() # → A.run? B.run?
        self.shown.run() # → A.run? B.run?
        self.kept.run() # → A.run
class Sibling(Base):
    def go(self):
        self.job.run() # → A.run`,
    'sub.py': `from base import Base
from pair import B
class Sub(Base):
    maker = B
    def __init__(self):
        super().__init__()
        self.job = B()
    @property
    def shown(self): return B()
    def change(self):
        self.reset = B()
    def go(self):
        self.job.run() # → B.run
        self.reset.run() # → A.run? B.run?`,
  }));

test('Python: other code gives a field or a variable another type', () =>
  expectMarks({
    'pair.py': PYTHON_PAIR,
    'box.py': `from pair import A
current = A()
class Box:
    def __init__(self):
        self.known = A()
        self.vague = A()
        self.anyones = A()
        self.others = A()
        self.stated: A = A()
    def go(self):
        current.run() # → A.run? B.run?
        self.known.run() # → A.run? B.run?
        self.vague.run() # → A.run? B.run?
        self.anyones.run() # → A.run? B.run?
        self.others.run() # → A.run
        self.stated.run() # → A.run`,
    'use.py': `import box
from pair import B
class Other: ...
def change(one: box.Box, anything):
    box.current = B()
    one.known = B()
    one.vague = anything
    one.stated = anything
    anything.anyones = B()
    Other().others = B()
    anything.others = Other()`,
  }));

test('JavaScript: a subclass or other code gives a field another type', () =>
  expectMarks({
    'pair.js': PAIR,
    'base.js': `import { A } from './pair.js';
export const options = { job: new A() };
export class Base {
  declared = new A();
  constructor() {
    this.job = new A();
    this.outer = new A();
    this.kept = new A();
    /** @type {A} */
    this.stated = new A();
  }
  go() {
    this.declared.run(); // → A.run? B.run?
    this.job.run(); // → A.run? B.run?
    this.outer.run(); // → A.run? B.run?
    options.job.run(); // → A.run? B.run?
    this.kept.run(); // → A.run
    this.stated.run(); // → A.run
  }
}`,
    'sub.js': `import { Base, options } from './base.js';
import { A, B } from './pair.js';
class Sub extends Base {
  declared = new B();
  constructor() { super(); this.job = new B(); }
}
class Plain extends A {}
export function change(anything) {
  const base = new Base();
  base.outer ??= new B();
  base.kept = new Plain();
  base.kept = null;
  base.stated = anything;
  options.job = new B();
}`,
  }));

test('fields that are assigned to each other are followed no further', () =>
  expectMarks({
    'pair.js': PAIR,
    'ring.js': `import { A, B } from './pair.js';
class Ring { left = new A(); right = new B(); }
const ring = new Ring();
ring.left = ring.right;
ring.right = ring.left;
ring.left.run(); // → A.run? B.run?
ring.right.run(); // → A.run? B.run?`,
  }));

test('a member whose key is a symbol has a type, as any other', () =>
  expectMarks({
    'pair.js': PAIR,
    'keys.js': "export const kJob = Symbol('job');\nexport const kSwapped = Symbol('swapped');",
    'pool.js': `import { A, B } from './pair.js';
import { kJob, kSwapped } from './keys.js';
const kMake = Symbol('make');
const kFirst = 0;
class Pool {
  constructor() {
    this[kJob] = new A();
    this[kSwapped] = new A();
  }
  [kMake]() { return new B(); }
  go(kAny) {
    this[kJob].run(); // → A.run
    this[kMake]().run(); // → B.run
    this[kSwapped].run(); // → A.run? B.run?
    this[kAny].run(); // → A.run? B.run?
    [new A()][kFirst].run(); // → A.run
  }
}
new Pool()[kSwapped] = new B();
const server = { [kJob]: new B() };
server[kJob].run(); // → B.run`,
  }));

test('a field that many classes have gets only what its own heirs give it', () => {
  const stranger = 'from pair import A, B\nclass Stranger(A):\n    job = B()';
  return expectMarks({
    'pair.py': PYTHON_PAIR,
    ...Object.fromEntries([1, 2, 3, 4].map((number) => [`stranger${number}.py`, stranger])),
    'base.py': `from pair import A, B
class Alone:
    job = A()
    def go(self): self.job.run() # → A.run
class Near:
    job = A()
    def go(self): self.job.run() # → A.run? B.run?
class NearHeir(Near):
    job = B()
class Far:
    job = A()
    def go(self): self.job.run() # → A.run? B.run?
class Middle(Far): ...`,
    'far.py': 'from pair import B\nfrom base import Middle as M\nclass FarHeir(M):\n    job = B()',
  });
});
