// Reads the public headers through the compiler, and lays their structs out for WebAssembly.
import { execFileSync } from "node:child_process";
import { POINTER_BYTES, SCALAR_BYTES } from "../src/library/c_types";
import type { CType, Layout, Scalar, Signature } from "../src/library/c_types";

interface SyntaxNode {
  kind: string;
  name?: string;
  value?: string;
  type?: { qualType: string };
  inner?: SyntaxNode[];
}

export interface Headers {
  constants: Map<string, unknown>;
  structs: Map<string, Layout>;
  functions: Map<string, Signature & { names: string[] }>;
}

const SCALARS: Record<string, Scalar | undefined> = {
  _Bool: "bool",
  bool: "bool",
  char: "char",
  int8_t: "i8",
  uint8_t: "u8",
  int: "i32",
  int32_t: "i32",
  uint32_t: "u32",
  size_t: "u32",
  int64_t: "i64",
  uint64_t: "u64",
  float: "f32",
  double: "f64",
};

const SPECIAL: Record<string, CType | undefined> = {
  void: { kind: "void" },
  omino_status: { kind: "status" },
  "const char *": { kind: "string" },
  "omino_error *": { kind: "error" },
  "const omino_notes *": { kind: "notes" },
  "void *": { kind: "context" },
};

function compile(...options: string[]): string {
  const words = ["-Iinclude", ...options, "-x", "c", "include/omino/omino.h"];
  return execFileSync("emcc", words, { encoding: "utf8", maxBuffer: 1 << 28 });
}

const typeOf = (node: SyntaxNode): string => node.type?.qualType ?? "";
const children = (node: SyntaxNode, kind: string): SyntaxNode[] =>
  node.inner?.filter((child) => child.kind === kind) ?? [];
const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

class Reader implements Headers {
  constants = new Map<string, unknown>();
  structs = new Map<string, Layout>();
  functions = new Map<string, Signature & { names: string[] }>();
  private typedefs = new Map<string, string>();

  private signature(text: string): Signature {
    const [, result = "", parameters = ""] = /^(.*?) ?\((.*)\)$/.exec(text) ?? [];
    return {
      result: this.describe(result),
      parameters: parameters === "void" ? [] : parameters.split(", ").map((p) => this.describe(p)),
    };
  }

  private describe(text: string): CType {
    const scalar = SCALARS[text];
    const known = SPECIAL[text] ?? (scalar && { kind: scalar });
    if (known) return known;
    if (this.typedefs.get(text)?.startsWith("enum ")) return { kind: "i32" };
    if (this.structs.has(text)) return { kind: "struct", name: text };
    const [, element, count] = /^(\w+) ?\[(\d+)\]$/.exec(text) ?? [];
    if (element === "char") return { kind: "chars", length: Number(count) };
    if (element) {
      const item = this.describe(element);
      return { kind: "array", item, length: Number(count), stride: this.measure(item).size };
    }
    if (!text.includes("*")) throw new Error(`the bindings do not know the type '${text}'`);
    const [, constant, name = "", stars] = /^(const )?(\w+) (.*)$/.exec(text) ?? [];
    if (stars === "**") return { kind: "out", name };
    if (stars === "*const *" && constant)
      return { kind: "list", item: this.describe(`const ${name} *`) };
    const meaning = stars === "*" ? (this.typedefs.get(name) ?? "") : "";
    if (meaning.endsWith(")")) return { kind: "callback", ...this.signature(meaning) };
    if (meaning.startsWith("struct "))
      return { kind: this.structs.has(name) ? "structPointer" : "handle", name };
    return { kind: "address", writable: !constant };
  }

  private measure(type: CType): { size: number; alignment: number } {
    if (type.kind === "chars") return { size: type.length, alignment: 1 };
    if (type.kind === "array")
      return { size: type.length * type.stride, alignment: this.measure(type.item).alignment };
    const layout = type.kind === "struct" && this.structs.get(type.name);
    if (layout) return { size: layout.size, alignment: this.alignment(layout.fields) };
    const size = type.kind in SCALAR_BYTES ? SCALAR_BYTES[type.kind as Scalar] : POINTER_BYTES;
    return { size, alignment: size };
  }

  private alignment(fields: Layout["fields"]): number {
    return Math.max(...Object.values(fields).map(({ type }) => this.measure(type).alignment));
  }

  private layOut(record: SyntaxNode): Layout {
    const fields: Layout["fields"] = {};
    let end = 0;
    for (const field of children(record, "FieldDecl")) {
      const type = this.describe(typeOf(field));
      const { size, alignment } = this.measure(type);
      const offset = roundUp(end, alignment);
      fields[field.name ?? ""] = { offset, type };
      end = offset + size;
    }
    return { size: roundUp(end, this.alignment(fields)), fields, defaults: {} };
  }

  declare(node: SyntaxNode): void {
    const name = node.name ?? "";
    if (!name.startsWith("omino_")) return;
    if (node.kind === "TypedefDecl") this.typedefs.set(name, typeOf(node));
    if (node.kind === "RecordDecl" && node.inner) this.structs.set(name, this.layOut(node));
    if (node.kind === "FunctionDecl") {
      const names = children(node, "ParmVarDecl").map((parameter) => parameter.name ?? "");
      this.functions.set(name, { ...this.signature(typeOf(node)), names });
    }
    for (const constant of children(node, "EnumConstantDecl")) {
      const value = constant.inner?.[0]?.value;
      if (value === undefined) throw new Error(`${constant.name ?? name} needs a stated value`);
      this.constants.set(constant.name ?? "", Number(value));
    }
  }

  private literal(text: string): unknown {
    if (text === "NULL") return null;
    if (text === "UINT32_MAX") return 2 ** 32 - 1;
    return this.constants.get(text) ?? JSON.parse(text);
  }

  /** Takes the macros that are numbers, and those that give a struct's defaults. */
  define(macros: string): void {
    for (const [, name = "", value = ""] of macros.matchAll(/^#define (OMINO_\w+) (\w+)$/gm))
      this.constants.set(name, this.literal(value));
    for (const [, name = "", fields = ""] of macros.matchAll(/\{\.size = sizeof\((\w+)\)(.*)\}/g)) {
      const layout = this.structs.get(name);
      if (!layout) throw new Error(`${name} has defaults, but is no struct`);
      layout.defaults.size = layout.size;
      for (const [, field = "", value = ""] of fields.matchAll(/\.(\w+) = ([^,]+)/g))
        layout.defaults[field] = this.literal(value);
    }
  }
}

export function readHeaders(): Headers {
  const reader = new Reader();
  const tree = JSON.parse(
    compile("-c", "-fsyntax-only", "-Xclang", "-ast-dump=json"),
  ) as SyntaxNode;
  for (const node of tree.inner ?? []) reader.declare(node);
  reader.define(compile("-E", "-dM"));
  return reader;
}
