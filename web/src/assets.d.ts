// What tools/bundle.ts provides.

declare const WORKER_SOURCE: string;

declare module "omino-wasm" {
  const instantiate: (settings: object) => Promise<object>;
  export default instantiate;
}

declare module "*.css";

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
