import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { describeInBrowser, launchBrowser, openTab } from './support/browser.js';
import { ROOT } from './support/library.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';

const { paths } = JSON.parse(readFileSync(join(ROOT, 'openapi.json'), 'utf8'));
const OPERATIONS = Object.values(paths).flatMap((methods) => Object.values(methods));
/** Each operation's first type of body, then each one's second: a round needs one load of the page. */
const EXAMPLES = OPERATIONS.flatMap(({ operationId, requestBody, tags: [section] }) =>
  Object.keys(requestBody?.content ?? { 'no body': {} }).map((type, round) => ({
    operation: operationId,
    type,
    section,
    round,
  })),
).sort((a, b) => a.round - b.round);

/** These need what no new library has, such as a folder or a key. They must say what is missing. */
const REFUSALS = {
  'importImages application/json': 'PENTIMENTO_IMPORT_ROOTS',
  'addFolder application/json': 'PENTIMENTO_IMPORT_ROOTS',
  'removeFolder no body': 'NOT_FOUND',
  'startRerun application/json': 'PENTIMENTO_COMFYUI_URL',
  'getRerun no body': 'NOT_FOUND',
  'cancelRerun no body': 'NOT_FOUND',
  'createKey application/json': 'PENTIMENTO_API_KEY',
  'listKeys no body': 'PENTIMENTO_API_KEY',
  'revokeKey no body': 'PENTIMENTO_API_KEY',
  'pruneKeys no body': 'PENTIMENTO_API_KEY',
  'removeNamespace no body': 'NOT_FOUND',
};

describeInBrowser('"Try it out" in Swagger UI', () => {
  let service, browser, tab, demo;
  const tried = new Set();
  const readDemo = async () => [
    (await service.get('/sessions/demo')).data,
    (await service.get('/sessions/demo/iterations')).data,
  ];
  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
    [tab, demo] = [await openTab(browser, service.url), await readDemo()];
    tab.page.on('dialog', (dialog) => dialog.accept());
    await load();
  });
  afterAll(() => Promise.all([service?.stop(), browser?.close()]));

  async function load() {
    await tab.page.goto('/docs');
    await tab.page.addStyleTag({
      content: '* { animation: none !important; transition: none !important }',
    });
    await tab.page.locator('.models-control').click();
    tried.clear();
  }

  /** Swagger UI draws all that it shows again at every click, so it is shown one section. */
  const showOnly = (section) =>
    tab.page.evaluate((tag) => globalThis.ui.layoutActions.updateFilter(tag), section);

  /** No example can hold a file. A form gets one in its first field for files, and no more. */
  async function chooseFile(block, type) {
    const buffer = type.endsWith('tar') ? (await service.get('/archive')).bytes : await png(1);
    const chooser = block.locator('input[type=file]');
    const add = block.getByRole('button', { name: /Add string/ });
    await chooser.or(add).first().waitFor();
    if ((await chooser.count()) === 0) await add.click();
    await chooser.first().setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
  }

  it.each(EXAMPLES)(
    'succeeds at $operation with $type, whatever was tried before',
    async ({ operation, type, section }) => {
      await service.delete('/sessions/swagger-sandbox');
      const block = tab.page.locator(`.opblock[id$="-${operation}"]`);
      // A form that has been used keeps what was typed for another type of body.
      if (tried.has(operation)) await load();
      tried.add(operation);
      await showOnly(section);
      await block.locator('.opblock-summary-control').click();
      if (type !== 'no body') await block.getByLabel('Request content type').selectOption(type);
      await block.getByRole('button', { name: 'Try it out' }).click();
      if (!['no body', 'application/json'].includes(type)) await chooseFile(block, type);
      await block.getByRole('button', { name: 'Execute' }).click();

      const answer = block.locator('.live-responses-table tbody, .validation-errors');
      const expected = REFUSALS[`${operation} ${type}`] ?? /^20[012]/;
      expect((await answer.textContent()).slice(0, 400)).toMatch(expected);
      await block.locator('.opblock-summary-control').click();
      expect(tab.faults).toEqual([]);
      expect(await readDemo()).toEqual(demo);
    },
  );
});
