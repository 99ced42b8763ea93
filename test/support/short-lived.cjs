// Preloaded into the processes that tests start. V8 spends about two seconds of each service on
// optimising code, which it does not live long enough to gain from. A command is left alone, since
// with any flag set Node compiles its own modules afresh.
/* global process */
const [, script = '', command] = process.argv;
if (command === 'serve' || script.endsWith('.process.js')) {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--wasm-tiering-budget=500000000');
  // Later versions of V8 do not know this flag, and complain.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=2000000');
}
