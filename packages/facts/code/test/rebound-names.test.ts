// Where a name is bound twice, the last binding wins.
import { expectMarks } from './indexed';

test('Python: a later import * rebinds a name, in its module and for those that import it', () =>
  expectMarks({
    'first.py': 'def load(): ...\ndef save(): ...',
    'last.py': 'def run(): ...\ndef load(): ...\ndef save(): ...\ndef kept(): ...\nLIMIT = 2',
    'both.py': `from first import load
from first import *
def run(): ...
LIMIT = 1
run() # → both.run
from last import *
LIMIT = 3 # → both.LIMIT
def kept(): ...
def go():
    run() # → last.run
    load() # → last.load
    save() # → last.save
    kept() # → both.kept
    return LIMIT # → both.LIMIT`,
    'use.py': `from both import run, save
run() # → last.run
save() # → last.save`,
  }));

test('Python: import * takes only what __all__ lists, or else what is public', () =>
  expectMarks({
    'listed.py': "__all__ = ['run']\ndef run(): ...\ndef load(): ...",
    'grown.py': '__all__ = []\n__all__.extend(more())\ndef save(): ...',
    'plain.py': 'def _hidden(): ...',
    'use.py': `def run(): ...
def load(): ...
def save(): ...
def _hidden(): ...
from listed import *
from grown import *
from plain import *
run() # → listed.run
load() # → use.load
save() # → use.save? grown.save?
_hidden() # → use._hidden`,
  }));

test('Python: an import * that may fail, or that is from outside, may rebind a name', () =>
  expectMarks({
    'local.py': 'def run(): ...',
    'tried.py': `def run(): ...
try:
    from local import *
except ImportError:
    pass
run() # → tried.run? local.run?`,
    'outer.py': `def join(): ...
from os.path import *
def split(): ...
join() # → join?
split() # → split`,
  }));

test('Python: modules that open each other keep their own names', () =>
  expectMarks({
    'a.py': 'def run(): ...\nfrom b import *\nrun() # → run',
    'b.py': 'from a import *\nrun() # → run',
  }));

test('CommonJS: of the spreads and keys of module.exports, the last wins', () =>
  expectMarks({
    'a.js': 'exports.run = () => {};\nexports.load = () => {};\nexports.save = () => {};',
    'b.js': 'exports.run = () => {};\nexports.save = () => {};\nexports.last = () => {};',
    'all.js': `const a = require('./a');
module.exports = { ...a, run() {}, load() {}, ...require('./b') };
module.exports.last = () => {};`,
    'use.js': `const all = require('./all');
all.run(); // → b.run
all.load(); // → all.load
all.save(); // → b.save
all.last(); // → all.last`,
  }));

test('CommonJS: a spread that may be empty, or is from outside, may replace a key', () =>
  expectMarks({
    'b.js': 'exports.run = () => {};',
    'chosen.js': "module.exports = { run() {}, ...(process.env.B && require('./b')) };",
    'outer.js': "module.exports = { join() {}, ...require('path'), split() {} };",
    'use.js': `require('./chosen').run(); // → chosen.run? b.run?
require('./outer').join(); // → join?
require('./outer').split(); // → split`,
  }));

test("JavaScript: a spread replaces an object's methods before it", () =>
  expectMarks({
    'a.js': `const extra = { run() {} };
const all = { run() {}, load() {}, ...extra };
all.run(); // → extra.run all.run?
all.load(); // → all.load`,
  }));

test("ECMAScript: a module's own export wins over any export *", () =>
  expectMarks({
    'b.js': 'export function run() {}',
    'all.js': "export function run() {}\nexport * from './b.js';",
    'use.js': "import { run } from './all.js';\nrun(); // → all.run",
  }));

test('Python: a name that __all__ may have lost is not surely taken', () =>
  expectMarks({
    'cut.py': "__all__ = ['run']\n__all__.remove('run')\ndef run(): ...",
    'twice.py': "__all__ = ['load', 'save']\n__all__ = ['save']\ndef load(): ...\ndef save(): ...",
    'grown.py': "__all__ = ['send']\n__all__ += more()\ndef send(): ...",
    'lent.py': 'from twice import __all__\ndef stop(): ...',
    'use.py': `def run(): ...
def load(): ...
def save(): ...
def send(): ...
def stop(): ...
from cut import *
from twice import *
from grown import *
from lent import *
run() # → use.run? cut.run?
load() # → use.load? twice.load?
save() # → twice.save
send() # → grown.send
stop() # → use.stop? lent.stop?`,
  }));

test('Python: a name that is deleted, or bound under a condition, may not rebind', () =>
  expectMarks({
    'a.py': `def run(): ...
del run # → a.run
if __name__ == '__main__':
    def load(): ...
def save(): ...`,
    'through.py': 'from a import *',
    'use.py': `def run(): ...
def load(): ...
from through import *
if fast:
    def save(): ...
run() # → use.run? a.run?
load() # → use.load? a.load?
save() # → use.save? a.save?`,
  }));

test('Python: a function above an import * may run before it', () =>
  expectMarks({
    'a.py': 'def run(): ...',
    'use.py': `def run(): ...
def early():
    run() # → use.run? a.run?
early()
from a import *
def late():
    run() # → a.run`,
  }));

test('CommonJS: a member that is set under a condition may not replace a key', () =>
  expectMarks({
    'opt.js': 'if (process.env.X) exports.stop = () => {};\nexports.load = () => {};',
    'through.js': "module.exports = { ...require('./opt') };",
    'all.js': `const extras = {};
process.env.X && (extras.go = () => {});
module.exports = { stop() {}, load() {}, go() {}, ...require('./through'), ...extras };`,
    'use.js': `const all = require('./all');
all.stop(); // → all.stop? opt.stop?
all.load(); // → opt.load
all.go(); // → all.go? extras.go?`,
  }));

test('CommonJS: an export that is deleted may not replace a key', () =>
  expectMarks({
    'opt.js': 'exports.stop = () => {};\ndelete exports.stop; // → opt.stop',
    'all.js': "module.exports = { stop() {}, ...require('./opt') };",
    'use.js': "require('./all').stop(); // → all.stop? opt.stop?",
  }));
