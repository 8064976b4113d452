/** A named node of a tree-sitter tree, copied out of WebAssembly. Keywords and punctuation are left out. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];
  /** The comment just above it, with its marks. */
  comment: string | undefined = undefined;

  constructor(
    readonly source: string,
    readonly type: string,
    /** Its field in its parent, or `''`. */
    readonly field: string,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Its keywords and operators: the text that is in none of its children. */
  get ownText(): string {
    let text = '';
    let at = this.start;
    for (const { start, end } of this.children) {
      text += `${this.source.slice(at, start)} `;
      at = end;
    }
    return text + this.source.slice(at, this.end);
  }

  get(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}
