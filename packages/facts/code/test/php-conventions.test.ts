import { expectMarks } from './indexed';

test("a call of a trait method's alias may use that method", () =>
  expectMarks({
    'a.php': `<?php
trait Greets { function greet() {} }
class Host {
  use Greets { greet as hello; } // → Greets.greet
}`,
    'b.php': '<?php\n(new Host)->hello(); // → Greets.greet? Host.hello?\n',
  }));

test('routes, relations and jobs may use what Laravel calls for them', () =>
  expectMarks({
    'a.php': `<?php
class PostController { function show() {} }
class User { function posts() { return $this->hasMany(Post::class); } }
class Feed { function posts() {} }
class Sweep { function handle() {} }
class Other { function handle() {} }
Route::get('/a', 'App\\PostController@show'); // → PostController? show?
Route::resource('posts', PostController::class); // → PostController show?
User::with('team', 'posts:id'); // → User.posts?
$user->load(['team.posts' => fn ($query) => $query]); // → User.posts?
$query->whereHas('posts'); // → User.posts?
$query->where('posts');
Sweep::dispatch(1); // → Sweep.handle?
dispatch(new Sweep); // → Sweep.handle?
`,
  }));

test('a class that forwards calls may reach any method that it lacks', () =>
  expectMarks({
    'a.php': `<?php
class User { function isPro() {} function own() {} }
class Shown extends JsonResource {
  function own() { return $this->isPro(); } // → User.isPro?
}
class Proxy extends Outside { function __call($name, $given) {} }
class Plain extends Outside {}
(new Proxy)->isPro(); // → User.isPro?
(new Plain)->isPro();
(new Shown)->own(); // → Shown.own`,
  }));

test("reads Blade's components and Livewire's attributes", () =>
  expectMarks({
    'a.php': `<?php
class TextInput { public $query; public $live; function save() {} }`,
    'a.blade.php': `<x-card :done="$form->save()" /> <!-- → save? -->
<x-forms.text-input title="save()" /> <!-- → TextInput? -->
<livewire:text-input /> <!-- → TextInput? -->
<a wire:click.prevent="save(1)" wire:key="query"> <!-- → save? -->
<input wire:model.live="form.query"> <!-- → query? -->
<input wire:model="live"> <!-- → live? -->
@inject('input', 'App\\TextInput') <!-- → TextInput? -->
@use(App\\TextInput) <!-- → TextInput? -->
@if ($a)
@endif`,
  }));

test('lists a callback that is given by its name', () =>
  expectMarks({
    'a.php': `<?php
function boot() {}
class Sorter {
  static function compare() {}
  function sort($a) { usort($a, array(__CLASS__, 'compare')); } // → Sorter.compare?
}
add_action('init', 'boot', 10); // → boot?
add_filter("title", "boot"); // → boot?
array_map(__NAMESPACE__ . '\\boot', []); // → boot?
add_action('boot', fn() => 1);
strlen('boot');`,
  }));
