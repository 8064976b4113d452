import { expectMarks, indexed } from './indexed';

const SHOP = `<?php
namespace Shop\\Model;
const LIMIT = 3;
function total() {}
class Item { public function price() {} public static function make(): static { return new static; } }
class Other { public function price() {} }`;

test('resolves names by namespace, alias and group', () =>
  expectMarks({
    'shop.php': SHOP,
    'page.blade.php': '<b>{{ $item->price() }}</b> <!-- → Item.price? Other.price? -->',
    'helpers.php': `<?php define('DEBUG', 1); if (true) { function config() {} }`,
    'app.php': `<?php
namespace App;
use Shop\\Model\\{Item as Thing, function total};
use Shop\\Model;
use const Shop\\Model\\LIMIT;
use Vendor\\Other;
(new Thing)->price(); // → Item.price
(new Model\\Other)->price(); // → Other.price
\\Shop\\Model\\Item::make()->price(); // → Item.price
(new Other)->price();
total(LIMIT); // → Model.total LIMIT
config(DEBUG); // → config DEBUG
$unknown->config();
$unknown->price(); // → Item.price? Other.price?
`,
  }));

test('finds a receiver by stated types, docblocks and assignments', () =>
  expectMarks({
    'shop.php': SHOP,
    'cart.php': `<?php
namespace Shop\\Model;
/** @template T */
class Box {
  /** @return T */
  function get() {}
}
/**
 * @property-read Other $magic
 * @extends Box<Item>
 */
class Cart extends Box {
  /** @var array<string, Item> */
  private array $items = [];
  private static ?Other $shared;
  private $plain;
  function __construct(private readonly Item|null $first) { $this->plain = new Other(); }
  /**
   * @param Item[] $list
   * @param array{a: int} $shape
   * @param 'a'|(Item|Other)[] $mixed
   */
  function run($list, $any, $shape, $mixed, Item ...$rest) {
    $this->first?->price(); // → Item.price
    self::$shared->price(); // → Other.price
    $this->plain->price(); // → Other.price
    $this->magic->price(); // → Other.price
    $this->get()->price(); // → Item.price
    "{$this->items['a']->price()}"; // → Item.price
    foreach ($list as $key => &$one) $one->price(); // → Item.price
    [$head] = $rest;
    (clone $head ?? null)->price(); // → Item.price
    $mixed[0]->price(); // → Item.price? Other.price?
    if ($any instanceof Other && $list) $any->price(); // → Other.price
    $any->price(); // → Item.price? Other.price?
    /** @var Item $found */
    $found = lookUp();
    array_map(function () use ($found) { return $found->price(); }, []); // → Item.price
    $make = fn() => match ($any) { 1 => new Other, default => throw $any };
    $made ??= $make();
    app(Item::class)->price(); // → Item.price
    route([Other::class, 'price']); // → Other.price
    route('Other@price'); // → Item.price? Other.price?
    try {} catch (Other $error) { $error->price(); } // → Other.price
  }
}`,
  }));

test('follows traits, parents, interfaces and enums', () =>
  expectMarks({
    'a.php': `<?php
trait Greets { function greet() { $this->label(); } function wave() {} } // → Base.label? Size.label?
trait Waves { function wave() {} }
interface Runs { function run(); }
enum Size: int { case Big = 1; function label() {} }
class Base implements Runs {
  const MOST = 1;
  function __construct() {}
  function run() {}
  function label() {}
  function with(): self { return $this; }
}
class Child extends Base {
  use Greets, Waves { Waves::wave insteadof Greets; greet as protected hello; } // → Waves.wave Greets.greet
  function run() { parent::run(); return static::MOST; } // → Base.run Base.MOST
  function all(Runs $any) {
    $this->with()->greet(); // → Greets.greet
    $this->hello(); // → Child.hello? Greets.greet?
    $this->wave(); // → Waves.wave
    $any->run(); // → Runs.run Base.run? Child.run?
    Size::from(1)->label(Size::Big); // → Size.label Size.Big
    new Child(); // → Base.__construct
    new class extends Base {}; // → Base.__construct
  }
}`,
  }));

test('describes definitions without their values, and marks tests', async () => {
  const { all } = await indexed({
    'a.php': `<?php
namespace App {
  /** Tries carts. */
  #[Covers(Cart::class)]
  final class CartTest {
    private const KEY = 'secret';
    protected ?string $name = 'secret';
    /** @dataProvider sizes */
    public function testTotal($at = 'noon'): void {}
  }
}`,
  });
  expect(
    all.map((one) => [
      one.qualified_name,
      one.kind,
      one.signature,
      one.documentation,
      one.exported,
    ]),
  ).toEqual([
    ['App.CartTest', 'class', 'final class CartTest', 'Tries carts.', true],
    ['App.CartTest.KEY', 'constant', 'const KEY', '', false],
    ['App.CartTest.name', 'field', 'protected ?string $name', '', false],
    ['App.CartTest.testTotal', 'test', 'public function testTotal($at = …): void', '', true],
  ]);
});

test('narrows inside a condition, and after a guard that leaves', () =>
  expectMarks({
    'a.php': `<?php
interface Covered { function cover(); }
class Entity extends \\Lib\\Model {}
function show(Entity $a, Entity $b, Entity $c) {
  if ($a instanceof Covered && $a->cover()) {} // → cover
  if (!$b instanceof Covered || $b->cover()) {} // → cover
  $b->cover();
  if (!($c instanceof Covered)) { throw new Failure(); }
  $c->cover(); // → cover
}`,
  }));

test("looks past a trait's abstract method, and takes no alias in a docblock for a class", () =>
  expectMarks({
    'a.php': `<?php
namespace Shop;
class Base { function load() {} }
trait Loads { abstract function load(); }
class Command extends Base {
  use Loads;
  /** @phpstan-return Data */
  function data() { return $this->data; }
  function run() {
    $this->load(); // → Base.load Loads.load
    $this->data()->load(); // → Base.load? Loads.load?
  }
}`,
  }));
