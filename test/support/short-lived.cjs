// Preloaded into the processes that tests start. V8 spends over a second of each optimising
// Postgres's WebAssembly, which they do not live long enough to gain from.
/* global process */
process.getBuiltinModule('node:v8').setFlagsFromString('--wasm-tiering-budget=500000000');
