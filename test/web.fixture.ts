import { afterAll, afterEach, beforeAll, beforeEach, expect } from '@jest/globals';
import { describeInBrowser, launchBrowser, openTab } from './support/browser.js';
import { eventually } from './support/command.js';
import { startService } from './support/service.js';

/** Within `describePage`: the service of its tests, and the running test's own page. */
export let service, page;

export const button = (name, within = page) => within.getByRole('button', { name, exact: true });
export const step = (index) => page.locator(`#iteration-${index}`);
export const arrives = (path) => page.waitForURL(service.url + path);
export const sees = (text) => page.getByText(text).first().waitFor();

/** `page.route`, which an open page heeds only a moment after it returns. This waits for that. */
export async function intercept(pattern, handler, own = page) {
  await own.route(pattern, handler);
  if (own.url() === 'about:blank') return;
  await own.route('**/intercepted', (route) => route.fulfill({ status: 204 }));
  await eventually(() => own.evaluate(async () => (await fetch('/intercepted')).status === 204));
}

/** Holds back the matching requests until the function that it gives is called. */
export async function holdBack(pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await intercept(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

/** `describe` for tests of the page, each of which also fails on any of its tab's faults. */
export function describePage(name, tests, start = startService) {
  describeInBrowser(name, () => {
    let browser, tab;

    beforeAll(async () => {
      [service, browser] = await Promise.all([start(), launchBrowser()]);
    });
    beforeEach(async () => {
      const permissions = ['clipboard-read', 'clipboard-write'];
      tab = await openTab(browser, service.url, { permissions });
      page = tab.page;
    });
    afterEach(async () => {
      await tab.close();
      expect(tab.faults).toEqual([]);
    });
    afterAll(() => Promise.all([service?.stop(), browser?.close()]));

    tests();
  });
}
