import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe } from '@jest/globals';
import { importOnce } from './built.js';
import { eventually } from './command.js';

/** The headless shell comes first: with no window around a page, it takes half the time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const FOLDERS = process.env.PATH.split(delimiter);
const CHROMIUM =
  process.env.TEST_CHROMIUM ??
  NAMES.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find(existsSync);

const ONLY_THIS_MACHINE =
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

/** `describe` for tests that need a browser, which only `CI_FULL` insists on. */
export function describeInBrowser(name, tests) {
  if (CHROMIUM) return describe(name, tests);
  const reason = `"${name}" needs Chromium; put it on PATH, or its path in TEST_CHROMIUM.`;
  if (process.env.CI_FULL) throw new Error(reason);
  process.stderr.write(`Left out: ${reason}\n`);
  return describe.skip(name, tests);
}

export async function launchBrowser() {
  const { chromium } = await importOnce('playwright-core');
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [ONLY_THIS_MACHINE, '--no-proxy-server', '--disable-gpu'],
  });
}

/**
 * A page with storage of its own. `faults` collects script errors, breaches of the
 * Content-Security-Policy and requests for any other origin.
 */
export async function openTab(browser, origin, options = {}) {
  const context = await browser.newContext({
    baseURL: origin,
    viewport: { width: 1360, height: 860 },
    ...options,
  });
  const page = await context.newPage();
  // A guard against hangs, on a machine that may be busy.
  page.setDefaultTimeout(120_000);
  const faults = [];
  const requests = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
  page.on('request', (request) => requests.push(request.url()));
  context.on('request', (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith('http') && url.origin !== origin) faults.push(`Asked for ${url}`);
  });
  return { page, faults, requests, close: () => context.close() };
}

/** Lets go just as the pointer comes over another element, as happens while a view is loading. */
export async function dropFiles(page, files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  const drag = (type, x, y) => session.send('Input.dispatchDragEvent', { type, x, y, data });
  await drag('dragEnter', 5, 5);
  await drag('dragOver', 5, 5);
  await drag('drop', 600, 400);
}

/** What axe finds wrong in a page or frame, one line each. */
export async function accessibilityFaults(page) {
  const { default: axe } = await importOnce('axe-core');
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ preload: false, iframes: false })');
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
  );
}

/** Waits for a picture to be loaded, and gives its width in pixels. */
export function pictureWidth(page, name) {
  const picture = page.getByRole('img', { name, exact: true });
  // Not `decode()`, which rejects if a preview gives way to the original meanwhile.
  return eventually(() => picture.evaluate((image) => image.complete && image.naturalWidth));
}
