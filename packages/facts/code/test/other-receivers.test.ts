// The stated type of a receiver is not always the one whose member runs.
import { expectMarks } from './indexed';

const PYTHON_PAIR = 'class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n';
const PAIR = 'class A { run() {} }\nclass B { run() {} }';

test('Go: a call through an embedded interface may reach whatever implements it', () =>
  expectMarks({
    'go.mod': 'module example.test/m',
    'a.go': `package m
import "io"
type Store interface{ Get() }
type Disk struct{}
func (Disk) Get() {}
func (Disk) Close() error { return nil }
type Cached struct{ Store }
type Body struct{ io.Closer }
func f(c Cached, b Body) {
	c.Get() // → Store.Get Disk.Get?
	b.Close() // → Disk.Close?
}`,
  }));

test('Go: := keeps the type of a variable that its block has', () =>
  expectMarks({
    'go.mod': 'module example.test/m',
    'a.go': `package m
type R interface{ Run() }
type A struct{}
func (A) Run() {}
type B struct{}
func (B) Run() {}
func open() (A, error) { return A{}, nil }
func f(p R) {
	var r R
	r, e := open()
	p, g := open()
	r.Run() // → R.Run A.Run? B.Run?
	p.Run() // → R.Run A.Run? B.Run?
	if true {
		r, _ := open()
		r.Run() // → A.Run
	}
}`,
  }));

test('Python: another base of a subclass can take the call', () =>
  expectMarks({
    'a.py': `class Base:
    def save(self): ...
    def flush(self):
        self.save()  # → Base.save Audit.save? Cache.save? Mixin.save?
class Audit(Base):
    def save(self):
        super().save()  # → Base.save Cache.save?
class Cache(Base):
    def save(self):
        super().save()  # → Base.save
class Mixin:
    def save(self): ...
class Apart:
    def save(self): ...
class Model(Audit, Cache): pass
class Mixed(Mixin, Base): pass`,
  }));

test('Python: an assignment in a try may not have happened', () =>
  expectMarks({
    'a.py': `${PYTHON_PAIR}def f():
    x = A()
    try:
        x = B()
        x.run()  # → B.run
    except OSError:
        pass
    x.run()  # → A.run? B.run?`,
  }));

test('what is added to a literal is among its items', () =>
  expectMarks({
    'a.py': `${PYTHON_PAIR}table = {'a': A()}
table['b'] = B()
table['b'].run()  # → A.run? B.run?
def f():
    jobs = [A()]
    jobs.append(B())
    jobs[1].run()  # → A.run? B.run?`,
  }));

test('what is pushed onto a literal is among its items', () =>
  expectMarks({
    'a.js': `${PAIR}
const jobs = [new A()];
jobs.push(new B());
for (const job of jobs) job.run(); // → A.run? B.run?`,
  }));

test('a method that a subclass wraps or binds is still that method', async () => {
  await expectMarks({
    'a.js': `class Base { save() {} }
class Form extends Base {
  constructor() {
    this.save = this.save.bind(this); // → Base.save
  }
}
new Form().save(); // → Base.save`,
  });
  await expectMarks({
    'a.py': `from functools import cache
class Base:
    def load(self): ...
class Kept(Base):
    def __init__(self):
        self.load = cache(self.load)  # → Base.load
Kept().load()  # → Base.load`,
  });
});

test('a type from outside may pass on the members of its argument', () =>
  expectMarks({
    'a.ts': `import type { Mocked } from 'vitest';
${PAIR}
export function f(a: Mocked<A>) {
  a.run(); // → A.run?
}`,
  }));

test('what is laid over an object hides what that had', () =>
  expectMarks({
    'a.ts': `${PAIR}
type Options = { job: A };
export function f(options: Omit<Options, 'job'> & { job: B }) {
  options.job.run(); // → B.run
  Object.assign({ job: new A() }, { job: new B() }).job.run(); // → B.run
}`,
  }));

test('a spread may replace the keys before it, and not those after', () =>
  expectMarks({
    'a.js': `${PAIR}
export function f(options) {
  const all = { early: new A(), ...options, late: new A() };
  all.early.run(); // → A.run? B.run?
  all.late.run(); // → A.run
}`,
  }));

test("Java: a pattern's variable ends with its if, unless the test is negated", () =>
  expectMarks({
    'T.java': `class A { void run() {} }
class B { void run() {} }
class T {
  A x;
  void f(Object o) {
    if (o instanceof B x) x.run(); // → B.run
    x.run(); // → A.run
    if (!(o instanceof B x)) return;
    x.run(); // → B.run
  }
}`,
  }));

test('Java: a shift has the type of its left side, and a minus widens', () =>
  expectMarks({
    'T.java': `class T {
  void put(byte b) {}
  void put(int i) {}
  void put(long l) {}
  void f(byte b, int i, long l) {
    put(i << l); // → put@3
    put(-b); // → put@3
    put(-l); // → put@4
  }
}`,
  }));

test('Go: the shallowest member wins, and an embedded type from outside may have it', () =>
  expectMarks({
    'go.mod': 'module example.test/m',
    'a.go': `package m
import "bytes"
type Deep struct{}
func (Deep) Reset() {}
func (Deep) clear() {}
type Near struct{ Size int }
type Far struct{ Size int }
type Mid struct{ Deep }
type Hidden struct{ Mid; bytes.Buffer }
type Beside struct{ Deep; bytes.Buffer }
type Two struct{ Far }
type Three struct{ Two }
type Other struct{ Near }
type Uneven struct{ Three; Other }
type Twice struct{ Near; Two; Other }
func f(h Hidden, b Beside, u Uneven, t Twice) {
	h.Reset() // → Deep.Reset?
	h.clear() // → Deep.clear
	b.Reset() // → Deep.Reset
	_ = u.Size // → Near.Size
	_ = t.Size // → Near.Size
}`,
  }));

test('a type parameter that a union bounds is either of its types', () =>
  expectMarks({
    'a.ts': `${PAIR}
export function go<T extends A | B>(one: T) {
  one.run(); // → A.run? B.run?
}`,
  }));

test('Go: a defined type has the fields of its underlying type, and not its methods', () =>
  expectMarks({
    'go.mod': 'module example.test/m',
    'a.go': `package m
type Deep struct{}
func (Deep) Run() {}
func (Deep) Stop() {}
type Mid struct{ Deep }
type Own struct{ Size int }
func (Own) Run() {}
type Copy Own
type Both struct{ Copy; Mid }
type Outer struct{ Deep }
func (Outer) Stop() {}
type Promoted Outer
type Closer interface{ Close() }
type Named Closer
type Holder struct{ Own }
type Again struct{ Copy; Holder }
func f(b Both, p Promoted, n Named, a Again) {
	b.Run() // → Deep.Run
	_ = b.Size // → Own.Size
	p.Stop() // → Deep.Stop
	n.Close() // → Closer.Close
	a.Run() // → Own.Run
}`,
  }));

test.each([
  { how: 'imported', head: "const { kQueue: key } = require('./keys');", key: 'key' },
  { how: 'exported', head: "const { kOther } = require('./keys');", key: 'kOther' },
  { how: 'copied', head: "const { kQueue } = require('./keys'), key = kQueue;", key: 'key' },
  { how: 'qualified', head: "const keys = require('./keys');", key: 'keys.kQueue' },
])('JavaScript: a symbol that is $how under another name is the same key', ({ head, key }) =>
  expectMarks({
    'keys.js': 'const kQueue = Symbol();\nmodule.exports = { kQueue, kOther: kQueue };',
    'pool.js': `const { kQueue } = require('./keys');
class Fast { push() {} }
class Slow { push() {} }
class Pool {
  constructor() { this[kQueue] = new Fast(); }
  add() { this[kQueue].push(); } // → Fast.push? Slow.push?
}
module.exports = { Pool, Slow };`,
    'use.js': `${head}
const { Pool, Slow } = require('./pool');
const pool = new Pool();
pool[${key}] = new Slow();`,
  }),
);
