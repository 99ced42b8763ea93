import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe } from '@jest/globals';
import { importOnce } from './support/built.js';

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const FIREFOX = onPath('firefox-esr', 'firefox');
/** A headless Firefox cannot drag and drop, so it gets a display of its own. */
const XVFB = onPath('Xvfb');

/** `describe` for tests that need Firefox, which only `CI_FULL` insists on. */
export function describeInFirefox(name, tests) {
  if (FIREFOX && XVFB) return describe(name, tests);
  const reason = `"${name}" needs Firefox and Xvfb on PATH.`;
  if (process.env.CI_FULL) throw new Error(reason);
  process.stderr.write(`Left out: ${reason}\n`);
  return describe.skip(name, tests);
}

/** Playwright drives only its own patched Firefox, and Puppeteer the one that users have. */
export async function launchFirefox() {
  const { launch } = await importOnce('puppeteer-core');
  const xvfb = spawn(XVFB, ['-displayfd', '1', '-screen', '0', '1400x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const [display] = await once(xvfb.stdout, 'data');
    const browser = await launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      headless: false,
      timeout: 120_000,
      defaultViewport: { width: 1200, height: 760 },
      // For `dropInFirefox`.
      args: ['--remote-allow-system-access'],
      env: { ...process.env, DISPLAY: `:${String(display).trim()}`, WAYLAND_DISPLAY: '' },
    });
    return { browser, close: () => browser.close().finally(() => xvfb.kill()) };
  } catch (error) {
    xvfb.kill();
    throw error;
  }
}

/** Runs in Firefox's own window, since no page can make a drag that carries a folder. */
const drop = (path) => `(() => {
  const events = { window, parent: window, _EU_Ci: Ci, _EU_Cc: Cc };
  Services.scriptloader.loadSubScript('chrome://remote/content/external/EventUtils.js', events);
  const file = Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile);
  file.initWithPath(${JSON.stringify(path)});
  const [from, to] = [document.getElementById('PanelUI-menu-button'), gBrowser.selectedBrowser];
  const data = [[{ type: 'application/x-moz-file', data: file }]];
  events.startDragSession(window, 'copy');
  const [, transfer] = events.synthesizeDragOver(from, to, data, 'copy', window);
  transfer.dropEffect = 'copy';
  events.synthesizeDropAfterDragOver(false, transfer, to, window);
})()`;

/** Drops a file or a folder on the tab that is in front. */
export async function dropInFirefox({ connection }, path) {
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const { result } = await connection.send('script.evaluate', {
    target: { context: tree.result.contexts[0].context },
    expression: drop(path),
    awaitPromise: false,
  });
  if (result.type === 'exception') throw new Error(result.exceptionDetails.text);
}
