import { countedAs, countsOf } from './detect';

test.each([
  ['Makefile', 'makefile'],
  ['src/CMakeLists.txt', 'cmake'],
  ['.bashrc', 'shell'],
  ['MAIN.PY', 'python'],
  ['a.test.mjs', 'javascript'],
  ['page.blade.php', 'blade'],
  ['page.erb', 'html'],
  ['build.gradle.kts', null],
  ['go.mod', null],
  ['notes.txt', null],
  ['constructor', null],
])('%s is %s by its name', async (path, language) => {
  expect(await countedAs(path)).toBe(language);
});

test.each([
  ['task', '#!/bin/bash\r\n', 'shell'],
  ['task', '#! /usr/bin/perl -w', 'perl'],
  ['task', '#!/usr/bin/env -S A=b python3.12 -u', 'python'],
  ['task', '#!/usr/bin/env -u ruby\tnode', 'javascript'],
  ['task', '#!/usr/bin/env -Sruby -w', 'ruby'],
  ['task', '#!/opt/env/bin/lua5.4', 'lua'],
  ['task', '#!/bin/sh\n# \\\nexec tclsh "$0" "$@"', 'tcl'],
  ['task', '#!/bin/sh\nexec helper "$0" "$@"', 'shell'],
  ['task', '#!/usr/bin/osascript -l JavaScript', null],
  ['task', '#!/usr/bin/env', null],
  ['task.local', '#!/bin/sh', 'shell'],
  ['task.sh', '#!/usr/bin/env python', 'python'],
  ['task.tsx', '#!/usr/bin/env node', 'typescript'],
  ['Rakefile', '#!/bin/sh', 'ruby'],
  ['lib.rs', '#![no_std]', 'rust'],
])('%s starting %j is %s', async (path, content, language) => {
  expect(await countedAs(path, content)).toBe(language);
});

test.each([
  ['.h', '#include <stdio.h>\n/* unlike std::vector */\nint f(void);', 'c'],
  ['.h', '#include <vector>', 'c++'],
  ['.h', '\ttemplate <class T> T f();', 'c++'],
  ['.h', '@interface Till : NSObject', 'objective-c'],
  ['.m', '#import "Till.h"', 'objective-c'],
  ['.m', 'function y = twice(x)', 'matlab'],
  ['.m', ':- module till.\n% pays', 'mercury'],
  ['.m', 'BeginPackage["Till`"]', 'wolfram language'],
  ['.pl', 'print "a";', 'perl'],
  ['.pl', 'elder(X) :- parent(X, _).', 'prolog'],
  ['.pm', 'unit module Till;', 'raku'],
  ['.t', 'use Test::More;', 'perl'],
  ['.ts', '<?xml version="1.0"?>\n<TS>', null],
  ['.ts', 'const a = `\n<?xml version="1.0"?>`;', 'typescript'],
  ['.tsx', '<?xml version="1.0"?>\n<tileset>', null],
  ['.rs', '#pragma version(1)', 'renderscript'],
  ['.cs', "!Till methodsFor: 'paying'!", 'smalltalk'],
  ['.php', '<?hh // strict', 'hack'],
  ['.sql', 'SELECT 1;', null],
  ['.sql', 'CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql', 'plpgsql'],
  ['.sql', 'SELECT 1\r\nGO\r\n', 'tsql'],
  ['.sql', 'CREATE OR REPLACE PACKAGE till AS', 'plsql'],
  ['.r', 'REBOL [Title: "Till"]', 'rebol'],
  ['.v', 'module till(a);\nendmodule', 'verilog'],
  ['.v', 'Theorem t : True.', 'rocq prover'],
  ['.v', 'fn main() {}', 'v'],
  ['.inc', '<?php\nclass Till {}', 'php'],
  ['.inc', 'SRC_URI = "file://a"', 'bitbake'],
  ['.cls', '\\ProvidesClass{till}', 'tex'],
  ['.cls', 'VERSION 1.0 CLASS', 'visual basic 6.0'],
  ['.f', '      PROGRAM TILL', 'fortran'],
  ['.f', ': twice 2 * ;', 'forth'],
  ['.fs', 'let a = 1', 'f#'],
  ['.fs', '#version 330', 'glsl'],
  ['.d', 'import std.stdio;', 'd'],
  ['.d', 'till.o: till.c', 'makefile'],
  ['.d', 'syscall::open:entry', 'dtrace'],
  ['.pp', 'class till {}', 'puppet'],
  ['.pp', 'unit Till;', 'pascal'],
  ['.pro', 'QT += core', 'qmake'],
  ['.pro', '-keep class a.B', null],
  ['.sc', 'SinOsc.ar(440)', 'supercollider'],
  ['.es', '-module(till).', 'erlang'],
  ['.gs', '// pays\nuses java.util.List', 'gosu'],
  ['.ml', 'let f =\n  fun x -> x = 1', 'ocaml'],
  ['.ml', 'structure Till = struct end', 'standard ml'],
  ['.mod', 'MODULE Till;', 'modula-2'],
  ['.s', '.globl main', 'assembly'],
  ['.bas', 'Attribute VB_Name = "Till"', 'visual basic 6.0'],
  ['.gd', 'DeclareOperation("Pay", []);', 'gap'],
  ['.cl', '__kernel void f() {}', 'c'],
  ['.l', '(defun f ())', 'common lisp'],
  ['.re', '#include <string>', 'c++'],
  ['.res', 'let a = 1', 'rescript'],
  ['.1', '.TH TILL 1', 'roff'],
  ['.1', 'server started', null],
])('a %s file holding %j is %s', async (extension, content, language) => {
  expect(await countedAs(`a${extension}`, content)).toBe(language);
});

test('tells apart the same content under different names', async () => {
  const tree = { 'a.py': 'x', 'a.rb': 'x', Makefile: 'x', Dockerfile: 'x', task: 'x' };
  expect(await countsOf(tree)).toEqual({ dockerfile: 1, makefile: 1, python: 1, ruby: 1 });
});

test('looks only at the head of a file', async () => {
  expect(await countedAs('a.h', `${'\n'.repeat(100_000)}#include <vector>`)).toBe('c');
});
