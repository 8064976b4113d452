import { expectMarks, indexed } from './indexed';

test('finds constants through modules that several files open', () =>
  expectMarks({
    'lib/shop/cart.rb': `module Shop
  LIMIT = 3
  class Cart
    def total; LIMIT; end # → Shop.LIMIT
  end
end`,
    'test/helper.rb': 'include Shop',
    'test/cart_test.rb': 'Cart.new.total # → Cart.total',
    'lib/shop/more.rb': `class Shop::Cart
  def twice = total * 2 # → Cart.total
end
module Other
  LIMIT = 4
  class Box; def total; end; end
  def self.run
    Shop::Cart.new.total # → Cart.total
    ::Shop::LIMIT # → Shop.LIMIT
    LIMIT # → Other.LIMIT
    Gem::LIMIT
  end
end`,
  }));

test('follows values through locals, instance variables, attributes and returns', () =>
  expectMarks({
    'a.rb': `class Item; def price; end; def self.build; new; end; end
class Other; def price; end; end
class Failure < StandardError; def item; Item.new; end; end
class Cart
  attr_reader :item
  def initialize; @item = Item.new; end
  def cached; @cached ||= Item.build; end
  def pair; return Item.new, Other.new; end
  def run(any, *rest, key: Item.new)
    @item.price # → Item.price
    item.dup.price # → Item.price
    "#{cached&.price}" # → Item.price
    first, second = pair
    second.price # → Other.price
    first = Other.new if any
    first.price # → Item.price? Other.price?
    item.tap { |it| it.price } # → Item.price
    rest.each { |item| item.price } # → Item.price? Other.price?
    rest.map(&:price) # → Item.price? Other.price?
    any.send(:price) # → Item.price? Other.price?
    (any && item || nil).price # → Item.price
    'text'.price
    for one in rest do one.price end # → Item.price? Other.price?
    case any
    in { item: } then item.price # → Item.price? Other.price?
    end
  rescue Failure => error
    error.item.price # → Item.price
  end
end`,
  }));

test('keeps a class and its instances apart, with what is mixed into each', () =>
  expectMarks({
    'a.rb': `module Walks; def move; end; end
module Finds; def find; end; end
module Loud; def speak; end; end
module Tools
  module_function
  def tidy; end
end
module Concern
  module ClassMethods; def setting; end; end
end
class Base
  def self.move; end
  def speak; end
end
class Dog < Base
  include Walks, Concern
  extend Finds
  prepend Loud
  setting # → ClassMethods.setting
  before_action :check, if: :ready? # → Dog.check? Dog.ready??
  class << self
    def all; find; end # → Finds.find
  end
  def speak; move; end # → Walks.move
  def check; end
  def ready?; self.class.all; end # → Dog.all
  alias verify check # → Dog.check
end
class Cat < Base
  def speak; super; end # → Base.speak
end
def Cat.lives; end
Cat.lives # → Cat.lives
Dog.move # → Base.move
Dog.new.speak # → Dog.speak Loud.speak?
Dog.new.verify # → Dog.verify
Tools.tidy # → Tools.tidy`,
  }));

test('reads constructions, setters, operators and made classes', () =>
  expectMarks({
    'a.rb': `Point = Struct.new(:across) do
  def +(other); across; end # → Point.across
end
class Table
  attr_accessor :size
  def initialize(rows); end
  def [](key); end
  define_method(:clear) { self.size = 0 } # → Table.size
end
def helper; end
table = Table.new([]) # → Table.initialize
table[1] # → Table.[]
table.size ||= 2 # → Table.size
table.clear # → Table.clear
Point.new(1) + 2 # → Point.+
helper # → helper
table.instance_eval { clear } # → Table.clear?
Class.new(Table) { def more; clear; end } # → Table.clear`,
  }));

test('resolves what RSpec defines, and marks tests', async () => {
  const tree = {
    'cart.rb': 'class Cart; def total; end; end\nclass Box; def total; end; end',
    'cart_spec.rb': `RSpec.describe Cart do
  let(:cart) { described_class.new }
  before { @other = Box.new }
  context 'when empty' do
    it 'is free' do
      cart.total # → Cart.total
      @other.total # → Box.total
    end
  end
end
class CartTest < Minitest::Test
  def test_total; end
end`,
  };
  await expectMarks(tree);
  const { all } = await indexed(tree);
  expect(all.filter(({ kind }) => kind === 'test').map(({ name }) => name)).toEqual([
    'Cart',
    'when empty',
    'is free',
    'test_total',
  ]);
});

test('describes definitions without their bodies or values', async () => {
  const { all } = await indexed({
    'a.rb': `# Sells things.
module Shop
  # The key.
  KEY = 'secret'
  def open(at = 'noon')
    1
  end
  def early; end
  private :early
  private
  def close; end
end`,
  });
  expect(all.map((one) => [one.kind, one.signature, one.documentation, one.exported])).toEqual([
    ['module', 'module Shop', 'Sells things.', true],
    ['constant', 'KEY', 'The key.', true],
    ['method', 'def open(at = …)', '', true],
    ['method', 'def early', '', false],
    ['method', 'def close', '', false],
  ]);
});

test('a route names its action', () =>
  expectMarks({
    'carts.rb': 'class CartsController\n  def clear; end\nend',
    'routes.rb': `post "/clear" => "admin/carts#clear" # → clear?`,
  }));
