// Writes the page's typed view of the C API, and the list of functions that the linker exports.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isRun, type CType, type Layout, type Signature } from "../src/library/c_types";
import { readHeaders, type Headers } from "./headers";

/** Values that go in may be of more types than those that come out. */
type Direction = "in" | "out";

const isSupplied = ({ kind }: CType): boolean => ["error", "notes", "context"].includes(kind);

function spell(type: CType, direction: Direction): string {
  const orIn = (more: string): string => (direction === "in" ? ` | ${more}` : "");
  switch (type.kind) {
    case "void":
      return "void";
    case "bool":
      return "boolean";
    case "char":
    case "chars":
      return "string";
    case "i64":
    case "u64":
      return `bigint${orIn("number")}`;
    case "string":
      return `string${orIn("null")}`;
    case "array":
    case "list":
      return `readonly (${spell(type.item, direction)})[]`;
    case "struct":
    case "structPointer":
      return direction === "in" ? `${type.name}_in | null` : type.name;
    case "handle":
      return `Handle<"${type.name}">${orIn("null")}`;
    case "out":
      return { omino_buffer: "Bytes", char: "string" }[type.name] ?? `Handle<"${type.name}">`;
    case "address":
      return direction === "in" ? "ArrayBufferView | null" : "number";
    case "callback": {
      const given = type.parameters.filter((parameter) => !isSupplied(parameter));
      const parameters = given.map((parameter, i) => `a${i}: ${spell(parameter, "out")}`);
      return `((${parameters.join(", ")}) => ${spell(type.result, "in")}) | null`;
    }
    default:
      return "number";
  }
}

function structTypes(name: string, layout: Layout): string {
  const fields = Object.entries(layout.fields).filter(([, { type }]) => !isSupplied(type));
  const body = (direction: Direction, mark: string): string =>
    fields.map(([field, { type }]) => `  ${field}${mark}: ${spell(type, direction)};\n`).join("");
  return `export interface ${name} {\n${body("out", "")}}
export interface ${name}_in {\n${body("in", "?")}}`;
}

function method(
  name: string,
  { parameters, result, names }: Signature & { names: string[] },
): string {
  const given = parameters.flatMap((type, i) =>
    isSupplied(type) || type.kind === "out" ? [] : [`${names[i] ?? ""}: ${spell(type, "in")}`],
  );
  const outs = parameters.filter(({ kind }) => kind === "out").map((type) => spell(type, "out"));
  const results = outs.length > 1 ? `[${outs.join(", ")}]` : (outs[0] ?? "void");
  const eventual = parameters.some(isRun) ? `Promise<${results}>` : results;
  const returned = result.kind === "status" ? eventual : spell(result, "out");
  const mayBeNull = result.kind === "string" || result.kind === "structPointer";
  return `  ${name}: (${given.join(", ")}) => ${returned}${mayBeNull ? " | null" : ""};`;
}

function bindings({ constants, structs, functions }: Headers): string {
  const json = (map: Map<string, unknown>): string =>
    JSON.stringify(Object.fromEntries(map), (key, value: unknown) =>
      key === "names" && Array.isArray(value) ? undefined : value,
    );
  return [
    "// Generated from include/omino by web/tools/bindings.ts.",
    'import type { Bytes, Handle, Layout, Signature } from "omino-c-types";',
    ...[...constants].map(([name, value]) => `export const ${name} = ${String(value)};`),
    ...[...structs].map(([name, layout]) => structTypes(name, layout)),
    "export interface Api {",
    ...[...functions].map(([name, signature]) => method(name, signature)),
    "}",
    `export const layouts: Record<string, Layout> = ${json(structs)};`,
    `export const signatures: Record<string, Signature> = ${json(functions)};\n`,
  ].join("\n");
}

/** The compiler confirms every size and offset, so a wrong layout fails the build. */
function confirmLayouts({ structs }: Headers): void {
  const claims = [...structs].flatMap(([name, { size, fields }]) => [
    `sizeof(${name}) == ${size}`,
    ...Object.entries(fields).map(
      ([field, { offset }]) => `offsetof(${name}, ${field}) == ${offset}`,
    ),
  ]);
  const source = claims.map((claim) => `_Static_assert(${claim}, "layout");\n`).join("");
  writeFileSync("build/web/layouts.c", `#include "omino/omino.h"\n${source}`);
  execFileSync("emcc", ["-Iinclude", "-c", "-fsyntax-only", "build/web/layouts.c"]);
}

/** An unchanged file keeps its date, so that nothing is linked again. */
function update(path: string, content: string): void {
  if (!existsSync(path) || readFileSync(path, "utf8") !== content) writeFileSync(path, content);
}

const headers = readHeaders();
confirmLayouts(headers);
update("build/web/api.ts", bindings(headers));
const exported = ["malloc", "calloc", "free", ...headers.functions.keys()];
update("build/web/exports.json", JSON.stringify(exported.map((name) => `_${name}`)));
