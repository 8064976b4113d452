// Uses that a framework's conventions make, or that a language lets go by another path.
import { expectMarks, indexed } from './indexed';

test("Laravel's scopes, accessors and jobs", () =>
  expectMarks({
    'Post.php': `<?php
class Post extends Model {
  public function scopePublished($query) {}
  public function getTitleUpperAttribute() {}
  protected function albumArtist(): Attribute {}
}
class Sweep {
  use Dispatchable;
  public function __construct(int $id) {}
}
function show(Post $post) {
  Post::published(); // → scopePublished
  echo $post->title_upper; // → getTitleUpperAttribute
  echo $post->album_artist; // → albumArtist
  Sweep::dispatch(1); // → Sweep.__construct
}`,
  }));

test("PHP's mocks and named arguments", () =>
  expectMarks({
    'Cart.php': `<?php
class Cart {
  public function __construct(public int $start) {}
  public function total() {}
}
new Cart(start: 1); // → Cart.start?
$mock->method('total'); // → total?
$mock->shouldReceive('total'); // → total?
$other->log('total');`,
  }));

test("a named argument of a C# record's constructor", () =>
  expectMarks({
    'Order.cs': `record Order(int Id);
class Maker { Order Make() => new Order(Id: 1); } // → Order.Id?`,
  }));

test("Rails' jobs, routes, associations and assignments", () =>
  expectMarks({
    'story.rb': `class Story < ApplicationRecord
  has_many :savings, class_name: "SavedStory" # → SavedStory?
  def title=(value); end
end
class SavedStory; end
class SweepJob < ApplicationJob
  def perform(id); end
end
class StoriesController
  def show
    SweepJob.perform_later(1) # → perform
    Story.create!(title: "a") # → title=?
    @story.update(title: "a") # → title=?
    SavedStory.new(title: "a") # → SavedStory
  end
  def destroy; end
end`,
    'routes.rb': `resources :stories, only: [:show] # → StoriesController? show?
get "/s" => "stories#destroy" # → StoriesController? destroy?`,
  }));

test('a variable in a class that includes a concern can be anything', () =>
  expectMarks({
    'a.rb': `class Story
  def images?; end
end
module Finder
  extend ActiveSupport::Concern
end
class StoriesController < ApplicationController
  include Finder
  before_action -> { @story.images? } # → images??
end`,
  }));

test("a class's name does not mean the spec that describes it", async () => {
  const { symbols } = await indexed({
    'cart.rb': 'class Cart\nend',
    'cart_spec.rb': 'RSpec.describe Cart do\nend\ndescribe Gone do\nend',
  });
  expect(symbols.named('Cart')).toMatchObject([{ kind: 'class' }]);
  expect(symbols.named('Gone')).toMatchObject([{ kind: 'test' }]);
});

test('a path through an inline Rust module stays in it', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "a"\n',
    'src/lib.rs': `pub fn open() {}
pub fn run() {
  unix::open(); // → unix.open
  other::open(); // → other.open
}
mod unix { pub fn open() {} }
mod other { pub fn open() {} }`,
  }));

test("`cfg_if!` defines, and a format's width reads", () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "a"\n',
    'src/lib.rs': `cfg_if::cfg_if! {
  if #[cfg(unix)] { pub fn open() {} } else { pub fn open() {} }
}
const WIDTH: usize = 3;
pub fn run() {
  open(); // → open
  println!("{:>WIDTH$}", 1); // → WIDTH
}`,
  }));

test("Kotlin's `copy` needs no receiver", () =>
  expectMarks({
    'A.kt': `data class Version(val news: Int) {
  fun next() = copy(news = 1) // → news
}
fun Version.bump() = copy(news = 3) // → news`,
  }));

test('a Kotlin file can import from its own private types', () =>
  expectMarks({
    'A.kt': `package app
import app.Thumb.Active
private enum class Thumb { Active }
fun all() = listOf(Active) // → Active`,
  }));

test("a member of a type from outside may hide the outer object's", () =>
  expectMarks({
    'Screen.kt': `import android.widget.TextView
class Screen {
  var text = ""
  fun show(view: TextView, own: Job) {
    view.apply { text = "a" } // → text?
    own.apply { text = "a" } // → text
  }
}`,
    'Job.java': `class Job {
  void start() {}
  void go() {
    new Thread() { public void run() { start(); } }; // → Job.start?
    new Runnable() { public void run() { start(); } }; // → Job.start
  }
}`,
  }));
