import { templateSymbols } from '../src/templates/symbols/language';
import { syntaxesOf } from '../src/templates/symbols/syntaxes';
import { expectMarks, indexed } from './indexed';

const HOSTS = {
  'shop.ts': 'export class InScript { total() {} }',
  'shop.py': 'class InPython:\n    def total(self): pass',
  'shop.rb': 'class InRuby\n  def total; end\n  def empty?; end\nend',
  'shop.php': '<?php class InPhp { function getTotal() {} }',
  'shop.go': 'package shop\ntype InGo struct{ total int }',
  'Shop.java': 'class InJava { int getTotal() { return 0; } }',
  'Shop.cs': 'class InDotnet { public int total { get; } }',
};

/** The types that have a member which the file may use. */
async function usersOf(file: string, text: string) {
  const { symbols, all } = await indexed({ ...HOSTS, [file]: `\n${text}` });
  return all
    .filter((one) => symbols.parentOf(one))
    .flatMap((one) =>
      symbols
        .references(one)
        .filter((use) => use.file === file && use.line === 2 && use.certainty === 'possible')
        .map(() => symbols.parentOf(one).name),
    )
    .sort();
}

test.each([
  ['a.html', '<p [title]="cart.total()">', ['InScript']],
  ['a.html', `<p (click)='total()'>`, ['InScript']],
  ['a.html', '@if (ready) { {{ total() }} }', ['InScript']],
  ['a.html', '<script type="module">cart.total()</script>', ['InScript']],
  ['a.html', '<p th:text="${cart.total}">', ['InJava']],
  [
    'a.html',
    '{% if cart.total %}',
    ['InDotnet', 'InGo', 'InJava', 'InPhp', 'InPython', 'InRuby', 'InScript'],
  ],
  ['a.j2', '{{ cart.total }}', ['InPython']],
  ['a.html.twig', '{{ cart.total|round }}', ['InPhp']],
  ['a.phtml', '<?= $block->getTotal() ?>', ['InPhp']],
  ['a.html', '<a data-action="click->cart#total">', ['InScript']],
  ['a.gohtml', '{{ .total }}', ['InGo']],
  ['a.ejs', '<%= cart.total() %>', ['InScript']],
  ['a.html.erb', '<%= "#{total}" if @cart.empty? %>', ['InRuby', 'InRuby']],
  ['a.html.erb', '<a onclick="total()">', ['InScript']],
  ['a.haml', '%p= cart.total', ['InRuby']],
  ['a.jsp', '<%= cart.getTotal() %>', ['InJava']],
  ['a.ftl', '<#if cart.total gt 0>', ['InJava']],
  ['a.vm', '$cart.total', ['InJava']],
  ['a.razor', '<p>@Cart.total</p>', ['InDotnet']],
  ['a.xaml', '<Label Text="{Binding total}" />', ['InDotnet']],
])('%s: %s may use a member of %j', async (file, text, types) => {
  expect(await usersOf(file, text)).toEqual(types);
});

test.each([
  ['a.html', '<p class="total">The total</p>'],
  ['a.j2', '{{ _("total") }} total'],
  ['a.erb', '<%# total %> total'],
  ['a.razor', '<p>The total</p><!-- total -->'],
])('%s: %s uses nothing', async (file, text) => {
  expect(await usersOf(file, text)).toEqual([]);
});

test('a template cannot name what its module keeps to itself, and is no file of definitions', async () => {
  const { symbols, all } = await indexed({
    'a.ts': 'function own() {}\nexport function offered() {}',
    'a.ejs': '<%= own() + offered() %>',
  });
  expect(all.map((one) => symbols.references(one).length)).toEqual([0, 1]);
  expect(symbols.files).toEqual(['a.ts']);
});

test("a template cannot name a spec's helpers", async () => {
  const { symbols } = await indexed({
    'cart_spec.rb': "describe 'cart' do\n  let(:total) { 1 }\nend",
    'a.erb': '<%= cart.total %>',
  });
  expect(symbols.named('total').map((one) => symbols.references(one))).toEqual([[]]);
});

test("a grammar's actions use C", async () => {
  const { symbols, all } = await indexed({ 'a.c': 'int add() {}', 'a.y': 'sum: a b { add(); }' });
  expect(symbols.references(all[0])).toMatchObject([{ file: 'a.y', kind: 'call' }]);
});

test('each listed extension has a syntax', () => {
  const extensions = /\{(.*)\}/.exec(templateSymbols.sources.join())[1].split(',');
  expect(extensions.filter((one) => syntaxesOf('', `.${one}`).length === 0)).toEqual([]);
});

test("reads Angular's inline templates, and the class that it injects", () =>
  expectMarks({
    'shop.ts': 'export class Cart { total() {} }\nexport class Box { total() {} }',
    'page.ts': `import { Component, inject as get } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { inject } from 'vue';
import { Cart } from './shop';
@Component({
  selector: 'total',
  template: \`<b (click)="pay()"> <!-- → pay? -->
    total</b>\`,
})
export class Page {
  private readonly cart = get(Cart);
  pay() {
    this.cart.total(); // → Cart.total
    TestBed.inject(Cart).total(); // → Cart.total
    inject(Cart).total(); // → Cart.total? Box.total?
  }
}`,
  }));
