import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { describe } from '@jest/globals';
import { importOnce } from './support/built.js';
import { eventually } from './support/command.js';

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const FIREFOX = onPath('firefox-esr', 'firefox');
/** A headless Firefox cannot drag and drop, so it gets a display of its own. */
const XVFB = onPath('Xvfb');

/** `describe` for tests that need Firefox, which only `CI_FULL` insists on. */
export function describeInFirefox(name, tests) {
  if (FIREFOX && XVFB && onPath('xdotool')) return describe(name, tests);
  const reason = `"${name}" needs Firefox, Xvfb and xdotool on PATH.`;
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
    const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, WAYLAND_DISPLAY: '' };
    const browser = await launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      headless: false,
      timeout: 120_000,
      defaultViewport: { width: 1200, height: 760 },
      // For `dropInFirefox`.
      args: ['--remote-allow-system-access'],
      env,
    });
    return { browser, env, close: () => browser.close().finally(() => xvfb.kill()) };
  } catch (error) {
    xvfb.kill();
    throw error;
  }
}

/** Runs in Firefox's own window, since no page can start a drag that carries a folder. */
const offer = (path) => `(() => {
  const file = Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile);
  file.initWithPath(${JSON.stringify(path)});
  const handle = document.body.appendChild(document.createElement('div'));
  handle.draggable = true;
  handle.style.cssText = 'position: fixed; z-index: 99; width: 100px; height: 60px';
  handle.addEventListener('dragstart', ({ dataTransfer }) =>
    dataTransfer.mozSetDataAt('application/x-moz-file', file, 0));
  return [mozInnerScreenX, mozInnerScreenY].join();
})()`;

/** Drags a file or a folder onto the page with the display's own pointer, as from a file manager. */
export async function dropInFirefox({ browser: { connection }, env }, page, path) {
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const { result } = await connection.send('script.evaluate', {
    target: { context: tree.result.contexts[0].context },
    expression: offer(path),
    awaitPromise: false,
  });
  const [x, y] = result.result.value.split(',').map(Number);
  const pointer = (...words) => promisify(execFile)('xdotool', words.map(String), { env });
  await pointer('mousemove', x + 30, y + 30, 'mousedown', 1);
  let moves = 0;
  // Firefox and the page tell each other of the drag a step at a time.
  await eventually(async () => {
    await pointer('mousemove', x + 300, y + 400, 'mousemove_relative', 5, 5);
    return (await page.$('.drop-veil')) && ++moves > 3;
  });
  await pointer('mouseup', 1);
}
