// Walks a tree through the runtime's own functions. `TreeCursor` copies its state into WebAssembly's
// memory before each call and out again after it, which takes longer than the calls do. The state can
// stay there as long as nothing else uses the runtime. See docs/decisions/reading-symbols-quickly.md.
import type { Tree } from 'web-tree-sitter';

/** Each takes the address of the tree. Those that ask or move give 1 for yes. */
const FUNCTIONS = {
  selectRoot: '_ts_tree_root_node_wasm',
  open: '_ts_tree_cursor_new_wasm',
  typeId: '_ts_tree_cursor_current_node_type_id_wasm',
  fieldId: '_ts_tree_cursor_current_field_id_wasm',
  isMissing: '_ts_tree_cursor_current_node_is_missing_wasm',
  start: '_ts_tree_cursor_start_index_wasm',
  end: '_ts_tree_cursor_end_index_wasm',
  toFirstChild: '_ts_tree_cursor_goto_first_child_wasm',
  toNextSibling: '_ts_tree_cursor_goto_next_sibling_wasm',
  toParent: '_ts_tree_cursor_goto_parent_wasm',
  close: '_ts_tree_cursor_delete_wasm',
} as const;

export type Cursor = Readonly<Record<keyof typeof FUNCTIONS, (tree: number) => number>>;

/** `runtime` is the object given to `Parser.init`, on which Emscripten puts its exports. */
export function cursorOf(runtime: object): Cursor {
  const entries = Object.entries(FUNCTIONS).map(([key, name]) => {
    const found: unknown = Reflect.get(runtime, name);
    if (typeof found !== 'function') throw new Error(`web-tree-sitter has no ${name}`);
    return [key, found];
  });
  return Object.fromEntries(entries) as Cursor;
}

export function addressOf(tree: Tree): number {
  return Reflect.get(tree, 0) as number;
}
