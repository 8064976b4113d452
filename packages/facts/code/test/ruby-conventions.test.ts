import { expectMarks } from './indexed';

test("an attribute's writer and its other forms stand for it", () =>
  expectMarks({
    'a.rb': `class Cart
  attr_accessor :total
  class_attribute :limit, default: 1
  mattr_accessor :rate
  def clear
    self.total = 0 # → Cart.total
    limit # → Cart.limit
  end
end
class Box; def total; end; end
Cart.new.total = 3 # → Cart.total
other.total = 4 # → Cart.total?
Cart.limit = 2 # → Cart.limit
Cart.limit? # → Cart.limit
Cart.rate # → Cart.rate`,
  }));

test('an association may use its class, and a query the association', () =>
  expectMarks({
    'models.rb': 'class LineItem; end\nclass Category; end\nclass Owner; end',
    'order.rb': `class Order < ApplicationRecord
  has_many :line_items # → LineItem?
  has_many :categories # → Category?
  belongs_to :category # → Category?
  belongs_to :owner, polymorphic: true
  has_many :owners, class_name: 'Category' # → Category?
  has_many :buyers, through: :sales, source: :owner # → Owner?
end
Order.includes(:line_items) # → Order.line_items?
Order.preload(line_items: [:categories]) # → Order.line_items? Order.categories?
Order.joins('JOIN line_items')`,
  }));

test('a route in a resource may use an action', () =>
  expectMarks({
    'a.rb': 'class PostsController\n  def publish; end\nend\nclass ProfilesController; end',
    'routes.rb': `resources :posts do # → PostsController?
  member { post :publish } # → publish?
  get 'publish', on: :member # → publish?
  get 'go', action: :publish # → publish?
  get 'publish', to: 'pages#home'
end
resource :profile # → ProfilesController?
get 'publish'`,
  }));

test('symbols and keys may name methods and classes', () =>
  expectMarks({
    'a.rb': `class Cart
  def total; end
  def paid?; end
  def has_item?; end
end
class EmailValidator; end
class User
  validates :address, email: true # → EmailValidator?
end`,
    'a_spec.rb': `instance_double(Cart, total: 1) # → Cart Cart.total?
have_attributes(total: 1) # → Cart.total?
receive_messages(size: :total)
cart.as_json(methods: [:total]) # → Cart.total?
expect(cart).to be_paid # → Cart.paid??
expect(cart).to have_item(1) # → Cart.has_item??
factory :cart # → Cart?
factory :full, class: 'Shop::Cart' # → Cart?`,
  }));

test('lists a method that is sent as a string', () =>
  expectMarks({
    'a.rb': `class Cart
  def total; end
end
cart.public_send("total") # → Cart.total?
puts("total")`,
  }));

test('a method that is written out replaces the one that a macro made', () =>
  expectMarks({
    'a.rb': `class Cart
  class_attribute :limit
  def self.limit; end
end
Cart.limit # → Cart.limit@3`,
  }));
