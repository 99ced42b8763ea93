import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { describeInBrowser, launchBrowser, openTab } from './support/browser.js';
import { ROOT } from './support/library.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

/** In this order, after all the others. */
const LAST = ['attachImage', 'importImages', 'removeLabel', 'eraseIteration', 'deleteSession'];

const { paths } = JSON.parse(readFileSync(join(ROOT, 'openapi.json'), 'utf8'));
const OPERATIONS = Object.values(paths)
  .flatMap((methods) => Object.values(methods).map(({ operationId }) => operationId))
  .sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b));

describeInBrowser('"Try it out" in Swagger UI', () => {
  let service, browser, tab;
  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
    tab = await openTab(browser, service.url);
    await tab.page.goto('/docs');
  });
  afterAll(() => Promise.all([service?.stop(), browser?.close()]));

  // No example can hold a file.
  const FILES = {
    importImages: async () => ({ name: 'a.png', mimeType: 'image/png', buffer: await png(1) }),
    restoreArchive: async () => ({
      name: 'library.tar',
      mimeType: 'application/x-tar',
      buffer: (await service.get('/archive')).bytes,
    }),
  };

  async function choose(file, block) {
    const chooser = block.locator('input[type=file]');
    const add = block.getByRole('button', { name: /Add string/ });
    await chooser.or(add).first().waitFor();
    if ((await chooser.count()) === 0) await add.click();
    await chooser.setInputFiles(file);
  }

  it.each(OPERATIONS)('succeeds at %s with its examples', async (operation) => {
    const block = tab.page.locator(`.opblock[id$="-${operation}"]`);
    await block.locator('.opblock-summary-control').click();
    await block.getByRole('button', { name: 'Try it out' }).click();
    if (operation in FILES) await choose(await FILES[operation](), block);
    await block.getByRole('button', { name: 'Execute' }).click();
    const answer = block.locator('.live-responses-table tbody, .validation-errors');
    expect((await answer.textContent()).slice(0, 300)).toMatch(/^20[01]/);
    await block.locator('.opblock-summary-control').click();
    expect(tab.faults).toEqual([]);
  });
});
