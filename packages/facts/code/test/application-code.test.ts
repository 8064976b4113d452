// Uses that frameworks, tools and a project's layout hide.
import { expectMarks, indexed } from './indexed';

test("Angular: a parent's bindings and a host's", () =>
  expectMarks({
    'card.ts': `import { Component } from '@angular/core';
@Component({ host: { '(click)': 'save()', role: 'label' } }) // → Card.save?
export class Card { label = ''; size = 1; changed = 1; save() {} }`,
    'page.html': `<app-card [size]="2"></app-card> <!-- → Card.size? -->
<app-card label="a" /> <!-- → Card.label? -->
<app-card (changed)="a" /> <!-- → Card.changed? -->
<option label="a" size="1">`,
  }));

test('Vue and Svelte: a prop is given by a parent, and read by its own markup', () =>
  expectMarks({
    'Card.vue': `<script setup lang="ts">
interface Props { subTitle: string }
defineProps<Props>();
</script>
<template>{{ subTitle }}</template> <!-- → Props.subTitle? -->`,
    'Page.vue': `<template>
<Card v-if="a > 1" sub-title="a" /> <!-- → Props.subTitle? -->
<Card :sub-title="a" /> <!-- → Props.subTitle? -->
<Card other="a subTitle" /><p subTitle="a" />
</template>`,
    'Page.svelte': '<Card on:click={() => a} subTitle={a} /> <!-- → Props.subTitle? -->',
  }));

test("React: a component's parts, and a constant that is wrapped as the default", () =>
  expectMarks({
    'card.tsx': `import { memo, forwardRef } from 'react';
function Top() {}
export function Card() {}
Card.Header = Top; // → Card Top
const Button = forwardRef(() => null);
export default memo(Button); // → Button`,
    'page.tsx': `import Knob, { Card } from './card';
<Card.Header />; // → Card Top?
<Knob />; // → Button?`,
  }));

test("JavaScript: a platform's variant, and the code that a declaration file describes", () =>
  expectMarks({
    'share.ts': 'export function open() {}',
    'share.native.ts': '\nexport function open() {}',
    'tax.js': '\nexport function rate() {}',
    'tax.d.ts': 'export function rate(): void;',
    'other.ts': '\n\nexport function open() {}',
    'a.ts': `import { open } from './share';
import { rate } from './tax';
open(); // → open@1 open@2?
rate(); // → rate@1 rate@2?`,
  }));

test("TypeScript: a field that is added to a library's type", () =>
  expectMarks({
    'package.json': '{ "dependencies": { "express": "5" } }',
    'a.d.ts': `declare namespace Express { interface Request { user: string } }
declare namespace NodeJS { interface ProcessEnv { API_URL: string } }`,
    'a.ts': `import { Request, Response } from 'express';
export const name = (request: Request) => request.user; // → Request.user?
export const other = (response: Response) => response.user;
process.env.API_URL; // → ProcessEnv.API_URL?`,
  }));

test('JavaScript: an alias that looks like a package', () =>
  expectMarks({
    'src/services/cart.js': 'exports.total = () => {};',
    'a.js': `require('@services/cart').total(); // → total?
require('@other/cart').total();`,
  }));

test('Python: a module in a folder that is put on the search path', () =>
  expectMarks({
    'layers/common/shared/util.py': 'def total(): ...',
    'handlers/a.py': `from shared.util import total
import other.util
total() # → total?
other.util.total()`,
  }));

test("Python: what factory_boy's factories make", () =>
  expectMarks({
    'a.py': `import factory
class User:
    def leave(self): ...
class Base(factory.Factory): ...
class UserFactory(Base): ...
UserFactory().leave() # → User.leave? Names.leave?
class Names(factory.Faker):
    def leave(self): ...
Names().leave() # → Names.leave`,
  }));

test('Python: names that pytest, pydantic and the ORMs take as strings', () =>
  expectMarks({
    'a.py': `class Author:
    pen_name: str
def database(): ...
@pytest.mark.usefixtures("other", "database") # → database?
def test_it():
    relationship("Author") # → Author?
    ForeignKey('shop.Author') # → Author?
    field_validator("pen_name") # → Author.pen_name?
    Book.objects.filter(author__pen_name__in=[]) # → Author.pen_name?
    print("Author", "database")`,
  }));

test("Go: a constant may be the key of another package's map", () =>
  expectMarks({
    'go.mod': 'module shop',
    'a.go': `package shop
import "net/url"
const Key = "id"
var _ = url.Values{Key: nil} // → Key?`,
  }));

test("Java: Lombok's `val`, and its builders for a record and a constructor", () =>
  expectMarks({
    'a.java': `import lombok.*;
@Builder @With record User(String name) {}
class Cart { int size; @Builder Cart(int a) {} void total() {} }
class Use { void run(User user) {
  User.builder().name("a"); // → User.name
  user.withName("a"); // → User.name
  Cart.builder().size(1); // → Cart.size
  val cart = new Cart(1);
  cart.total(); // → Cart.total
} }`,
  }));

test('JavaScript: a function in a `var` hides an outer one beyond its block', () =>
  expectMarks({
    'a.js': `function format() {}
format(); // → format@1
function run(a) {
  if (a) { var format = () => 1; }
  format();
}
function other() {
  var format = () => 1;
  format(); // → format@8
}`,
  }));

test("JavaScript: a capitalised constant's keys are definitions, without their values", async () => {
  const tree = {
    'routes.ts': `export const ROUTES = { HOME: '/secret', CART: join('a') } as const;
interface Limits { most: number }
export const LIMITS: Limits = { most: 1 }; // → Limits.most
const options = { quiet: true };`,
    'a.ts': `import { ROUTES, LIMITS } from './routes';
ROUTES.HOME; // → ROUTES.HOME
LIMITS.most; // → Limits.most`,
  };
  await expectMarks(tree);
  const fields = (await indexed(tree)).all.filter(({ kind }) => kind === 'field');
  expect(fields.map(({ signature }) => signature)).toEqual(['HOME', 'CART', 'most: number']);
});

test("JavaScript: a spread can replace a table's key, and be replaced", () =>
  expectMarks({
    'a.js': `class Settings { timeout = 9; }
const BASE = { timeout: 5 };
const wait = (given) => ({ ...BASE, ...given }).timeout; // → BASE.timeout? Settings.timeout?
const EARLY = { timeout: 1, ...BASE };
EARLY.timeout; // → BASE.timeout
const late = { ...BASE, timeout: 2 };
late.timeout;`,
  }));

test('a name means a key only if it means nothing else', async () => {
  const { symbols, all } = await indexed({
    'a.js': `function save() {}
function Header() {}
function Card() {}
Card.Header = Header;
const LABELS = { save: 'Save', load: 'Load', 'a sentence': 1 };`,
  });
  const meant = (name: string) => symbols.named(name).map((one) => one.qualified_name);
  expect(['save', 'Header', 'load', 'LABELS.save'].map(meant)).toEqual([
    ['save'],
    ['Header'],
    ['LABELS.load'],
    ['LABELS.save'],
  ]);
  expect(all.map(({ name }) => name)).not.toContain('a sentence');
});

test('React: a handler in useCallback is a function of its component', () =>
  expectMarks({
    'page.tsx': `import React, { useCallback } from 'react';
function key() {}
export function Page() {
  const save = useCallback(() => {}, [key()]); // → key
  const close = React.useCallback(() => save(), []); // → Page.save
  return <b onBlur={close} />; // → Page.close
}`,
  }));

test('Spring Data: a query by its name, and an overload beside inherited ones', () =>
  expectMarks({
    'Pet.java':
      'class Pet { private String name; private Owner owner; int age; }\nclass Owner { String city; }',
    'Pets.java': `import org.springframework.data.domain.*;
import org.springframework.data.jpa.repository.JpaRepository;
interface Pets extends JpaRepository<Pet, Long> {
  Pet findFirstByNameIgnoreCaseAndOwnerCityOrderByAgeDesc(String a, String b); // → Pet.name? Owner.city? Pet.age?
  Pet save(String label);
  Page<Pet> findAll(Pageable page);
}
class Shop {
  void open(Pets pets, Pet pet, Pageable page, Sort sort) {
    pets.save("a"); // → Pets.save
    pets.save(pet); // → Pets.save?
    pets.findAll(page); // → Pets.findAll
    pets.findAll(sort); // → Pets.findAll?
  }
}`,
  }));

test("MyBatis: a statement's parameters and a result's properties", () =>
  expectMarks({
    'User.java': 'class User { String email; }',
    'UserMapper.xml': `<mapper><result property="email"/> <!-- → User.email? -->
<insert>values (#{user.email})</insert></mapper> <!-- → User.email? -->`,
  }));

test("Django and pydantic: the keywords that name a model's field", () =>
  expectMarks({
    'models.py': `from django.db.models import Q
class Post:
    shared = True
def find(posts, session):
    Q(owner__shared__isnull=True) # → Post.shared?
    get_object_or_404(Post, shared=True) # → Post.shared?
    posts.get(shared=True) # → Post.shared?
    session.get("address", shared=True)
    session.get(url="address", shared=True)
    Post.model_construct(shared=True) # → Post.shared`,
  }));

test('TypeScript: a parameter property, a construct signature and a global of its own type', () =>
  expectMarks({
    'a.ts': `interface Options {}
interface Maker { new (given: Options): Mailer } // → Options
class Mailer {
  constructor(private readonly config: Maker) {
    new config({}); // → Mailer.config
  }
}
type ENV = { mode: string };
declare global { var ENV: ENV } // → ENV@8
export {};`,
  }));

test("a procedure and a schema's type are definitions, and a decorator's option is none", async () => {
  const { symbols } = await indexed({
    'app.config.ts': `export const posts = router({ byId: procedure.query(() => 1), size: z.number() });
export const User = z.object({});
export type User = Infer<typeof User>;
class Photo { @Field({ type: () => User }) owner }
export default {};`,
  });
  const kindsOf = (name: string) => symbols.named(name).map(({ kind }) => kind);
  expect(['posts.byId', 'size', 'User', 'type', 'app.config'].map(kindsOf)).toEqual([
    ['field'],
    [],
    ['constant', 'type'],
    [],
    ['variable'],
  ]);
});

test('TypeScript: a parameter property is narrowed as a parameter is', () =>
  expectMarks({
    'a.ts': `class HttpError extends Error { status() {} }
class Failure {
  constructor(readonly cause: Error) {
    if (cause instanceof HttpError) cause.status(); // → HttpError.status
  }
}`,
  }));
