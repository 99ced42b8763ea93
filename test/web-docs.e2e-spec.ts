import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { describeInBrowser, launchBrowser, openTab } from './support/browser.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

/** In this order, after all the others. */
const LAST = ['attachImage', 'importImages', 'removeLabel', 'eraseIteration', 'deleteSession'];

describeInBrowser('Swagger UI', () => {
  let service, browser;
  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
  });
  afterAll(() => Promise.all([service?.stop(), browser?.close()]));

  it('succeeds at "Try it out" on every operation with its examples', async () => {
    const { paths } = await (await fetch(`${service.url}/openapi.json`)).json();
    const operations = Object.values(paths)
      .flatMap((methods) => Object.values(methods).map(({ operationId }) => operationId))
      .sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b));
    const { page, faults } = await openTab(browser, service.url);
    await page.goto('/docs');

    // No example can hold a file.
    const files = {
      importImages: async () => ({ name: 'a.png', mimeType: 'image/png', buffer: await png(1) }),
      restoreArchive: async () => ({
        name: 'library.tar',
        mimeType: 'application/x-tar',
        buffer: Buffer.from(await (await fetch(`${service.url}/api/v1/archive`)).arrayBuffer()),
      }),
    };
    const statuses = {};
    for (const operation of operations) {
      const block = page.locator(`.opblock[id$="-${operation}"]`);
      await block.locator('.opblock-summary-control').click();
      await block.getByRole('button', { name: 'Try it out' }).click();
      if (operation in files) {
        const chooser = block.locator('input[type=file]');
        await chooser
          .or(block.getByRole('button', { name: /Add string/ }))
          .first()
          .waitFor();
        if ((await chooser.count()) === 0)
          await block.getByRole('button', { name: /Add string/ }).click();
        await chooser.setInputFiles(await files[operation]());
      }
      await block.getByRole('button', { name: 'Execute' }).click();
      const answer = block.locator('.live-responses-table tbody, .validation-errors');
      statuses[operation] = (await answer.textContent()).slice(0, 300);
      await block.locator('.opblock-summary-control').click();
    }

    expect(operations).toContain('compareIterations');
    expect(Object.entries(statuses).filter(([, text]) => !/^20[01]/.test(text))).toEqual([]);
    expect(faults).toEqual([]);
  });
});
