import { expectMarks, indexed } from './indexed';

const MODULE = { 'go.mod': 'module example.com/shop\nrequire github.com/a/yaml.v3 v3.0.0\n' };

test('finds a receiver through embedding, results, containers and generics', () =>
  expectMarks({
    ...MODULE,
    'goods/item.go': `package stock
type Item struct{ Parts map[string][]*Item; Next chan Item }
type Other struct{}
type Items []Item
type Box[T any] struct{ held T }
func Find() (*Item, error) { return nil, nil }
func Must[T any](value T, err error) T { return value }`,
    'goods/methods.go': `package stock
func (i *Item) Price() int { return 1 }
func (Other) Price() int { return 2 }
func (b *Box[E]) Get() E { return b.held }`,
    'main.go': `package main
import ("example.com/shop/goods"; . "example.com/shop/goods"; "strings")
type Gift struct{ *stock.Item }
var shared = stock.Other{}
func run(gift Gift, all stock.Items, box Box[Other], any interface{}, make func() Item) {
	gift.Price() // → Item.Price
	gift.Item.Price() // → Item.Price
	found, _ := stock.Find()
	found.Parts["a"][0].Price() // → Item.Price
	Must(Find()).Price() // → Item.Price
	for _, one := range all { one.Price() } // → Item.Price
	for one := range found.Next { one.Price() } // → Item.Price
	(<-found.Next).Price() // → Item.Price
	box.Get().Price() // → Other.Price
	shared.Price() // → Other.Price
	make().Price() // → Item.Price
	new(Other).Price() // → Other.Price
	if gift, ok := any.(Other); ok { gift.Price() } // → Other.Price
	switch value := any.(type) {
	case *Item: value.Price() // → Item.Price
	}
	go func(one Other) { one.Price() }(shared) // → Other.Price
	strings.Price()
	strings.Find().Price() // → Item.Price? Other.Price?
	strings.Find().Price(1)
}`,
  }));

test('a call through an interface is possible for each type that has its methods', () =>
  expectMarks({
    'a.go': `package a
import "io"
type Shape interface { Area() int; Name() string }
type Square struct{}
func (Square) Area() int { return 1 }
func (Square) Name() string { return "" }
type Field struct{}
func (Field) Area() int { return 2 }
func (Field) Close() error { return nil }
func run(shape Shape, closer io.Closer) {
	shape.Area() // → Shape.Area Square.Area?
	closer.Close() // → Field.Close?
}`,
  }));

test('a key names a field of a struct, and a constant in a map', () =>
  expectMarks({
    'a.go': `package a
type Color int
const (
	Red Color = iota
	Blue
)
func (Color) Hex() string { return "" }
type Pen struct{ Red bool }
type Table map[Color]string
var pens = []Pen{{Red: true}} // → Pen.Red
var names = Table{Red: "red"} // → a.Red
var hex = Blue.Hex() // → Hex`,
  }));

test('the variants for different builds are one function, and packages stay apart', () =>
  expectMarks({
    'a/unix.go': '//go:build unix\npackage a\nfunc open() {}',
    'a/windows.go': '//go:build windows\npackage a\nfunc open() {}',
    'a/use.go': 'package a\nfunc use() {\n\topen() // → a.open\n\topen := 1\n\t_ = open\n}',
    'b/b.go': 'package b\nfunc use() { open() }',
  }));

test('describes definitions, tests, implementations and uses of packages', async () => {
  const { symbols, all } = await indexed({
    ...MODULE,
    'a_test.go': `package a
import ("testing"; "github.com/a/yaml.v3")
// Reader reads.
// More.
type Reader interface { Read() }
type file struct{ name string \`json:"name"\` }
var Token = "hunter2"
func (f *file) Read() { var d yaml.Decoder; d.Decode(f); yaml.Marshal(f) }
func TestRead(t *testing.T) {}`,
  });
  expect(all.map((one) => [one.kind, one.qualified_name, one.signature, one.exported])).toEqual([
    ['interface', 'a.Reader', 'type Reader interface', true],
    ['method', 'a.Reader.Read', 'Read()', true],
    ['struct', 'a.file', 'type file struct', false],
    ['field', 'a.file.name', 'name string', false],
    ['variable', 'a.Token', 'var Token', true],
    ['method', 'a.file.Read', 'func (f *file) Read()', true],
    ['test', 'a.TestRead', 'func TestRead(t *testing.T)', true],
  ]);
  expect(all[0].documentation).toBe('Reader reads.');
  expect(symbols.relations(all[0]).below).toEqual([all[2]]);
  expect(symbols.relations(all[5]).above).toEqual([all[1]]);
  expect(symbols.outside('Decoder.Decode')).toMatchObject([
    {
      name: 'github.com/a/yaml.v3.Decoder.Decode',
      package: 'github.com/a/yaml.v3',
      line: 8,
      certainty: 'exact',
    },
  ]);
});
