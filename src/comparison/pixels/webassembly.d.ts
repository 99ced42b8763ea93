// TypeScript declares WebAssembly only in its libraries for browsers.
declare namespace WebAssembly {
  const Module: new (bytes: Uint8Array) => object;
  const Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  const Instance: new (module: object, imports: object) => { exports: unknown };
}
