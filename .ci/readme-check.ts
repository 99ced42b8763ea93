// Each `sh` block of the README must give its programs the same arguments in PowerShell as in Bash.
// A `powershell` block stands in for the `sh` block before it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [pwsh, readme = 'README.md'] = process.argv.slice(2);
const blocks = [...readFileSync(readme, 'utf8').matchAll(/^```(sh|powershell)\n(.*?)^```/gms)];
const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };

/** No program runs: each is a function that prints its arguments, as npm's launchers are scripts. */
function printedBy(shell, script, stub) {
  const programs = new Set(script.match(/^[a-z][\w.-]*(?= )/gm));
  const stubs = [...programs].map((name) => stub(name, name.replace(/\.exe$/, '')));
  const [program, ...options] = shell;
  return execFileSync(program, [...options, [...stubs, script].join('\n')], { env }).toString();
}

const inBash = (script) =>
  printedBy(
    ['bash', '-c'],
    `HOME='~'\n${script}`,
    (name, shown) => `${name}() { local IFS='|'; echo "${shown}|$*"; }`,
  );

const inPowerShell = (script) =>
  printedBy(
    [pwsh, '-NoProfile', '-NonInteractive', '-Command'],
    script,
    (name, shown) => `function ${name} { '${shown}|' + ($args -join '|') }`,
  );

const pairs = blocks.flatMap(([, language, script], at) => {
  const [, nextLanguage, next] = blocks[at + 1] ?? [];
  return language === 'sh' ? [[script, nextLanguage === 'powershell' ? next : script]] : [];
});
const [forBash, forPowerShell] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(''));
const printed = inBash(forBash);

assert.match(printed, /^npm\|start$/m);
assert.equal(inPowerShell(forPowerShell), printed);
// Windows comes with PowerShell 5, where `curl` is another command, `&&` is an error, and a double
// quote within an argument is lost.
assert.doesNotMatch(forPowerShell, /^curl |&&/m);
assert.doesNotMatch(printed, /"/);
console.log(`In PowerShell: the README's ${printed.trim().split('\n').length} commands`);
