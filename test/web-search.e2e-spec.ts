import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import { describePage, page, sees, service } from './web.fixture.js';

const hitsBecome = (...paths) =>
  eventually(async () => {
    const links = await page
      .locator('.card')
      .evaluateAll((cards) => cards.map((card) => card.getAttribute('href')));
    return links.join() === paths.map((path) => `/sessions/${path}`).join();
  });

async function dropOnSearchBox(path) {
  const { x, y } = await page.getByRole('searchbox').boundingBox();
  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  await cdp.send('Input.dispatchDragEvent', { type: 'dragEnter', x: 600, y: 500, data });
  for (const type of ['dragOver', 'dragOver', 'drop']) {
    await cdp.send('Input.dispatchDragEvent', { type, x: x + 9, y: y + 9, data });
  }
}

describePage('the search box', () => {
  it('takes filters, typed or from the facets, and says how it read them', async () => {
    await service.record(
      'otters',
      { prompt: 'an otter', parameters: { model: 'Dream Shaper', seed: 1 } },
      { prompt: 'an otter', parameters: { model: 'flux1-dev', seed: 2 } },
    );
    await page.goto('/');
    await sees('version history');
    await page.keyboard.press('/');
    await page.keyboard.type('otter seed 2');
    await hitsBecome('otters/iterations/1');
    expect(await page.locator('.understood').textContent()).toMatch(/otter.*seed 2/);

    await page.getByRole('searchbox').fill('otter');
    await hitsBecome('otters/iterations/1', 'otters/iterations/0');
    await page.getByLabel('Model').selectOption({ label: 'Dream Shaper (1)' });
    await hitsBecome('otters/iterations/0');
    expect(await page.getByRole('searchbox').inputValue()).toBe('otter model:"Dream Shaper" ');
    await page.setViewportSize({ width: 360, height: 700 });
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page)).toEqual([]);
    }
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await page.goBack();
    await sees('version history');
    expect(await page.getByRole('searchbox').inputValue()).toBe('');
  });

  it("searches one session, reads its history, and offers a miss's candidates", async () => {
    await service.record('harbour', 'a sailboat', 'a sailboat, fog');
    await page.goto('/sessions/harbour');
    await page.getByRole('button', { name: 'Search this session' }).click();
    await page.getByRole('searchbox').waitFor();
    await page.keyboard.type('before I added fog');
    await hitsBecome('harbour/iterations/0');
    await page.getByRole('searchbox').fill('session:harbour zeppelin');
    await sees('Is it one of these, from harbour?');
    expect(await page.locator('.card').count()).toBe(2);

    await page.goto('/sessions/harbour/iterations/1');
    await page.getByLabel('Iteration A').fill('zeppelin');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: /^#0/ }).click();
    await page.waitForURL(/compare\/0\/1$/);
  });

  it("offers a miss's candidates from a session that has a word of it", async () => {
    await service.record('moor', 'a windmill at dusk');
    await service.record('den', 'a fox');
    await page.goto('/search?q=purple+windmill+with+zeppelins');
    await hitsBecome('moor/iterations/0');
  });

  it('finds a picture that is dropped on it, and imports nothing', async () => {
    const { bytes } = await service.get('/sessions/demo/iterations/2/image');
    const file = join(service.library.dataDir, 'from the client.jpg');
    await writeFile(file, await sharp(bytes).resize(300).jpeg().toBuffer());
    await page.goto('/');
    await dropOnSearchBox(file);
    await sees('Found.');
    expect(await page.locator('dialog, .drop-veil').count()).toBe(0);
    await page.locator('.card').first().click();
    await page.waitForURL(/demo\/iterations\/2$/);
    await page.goBack();
    await sees('from the client.jpg');
  });

  it('leaves a folder that is dropped on it to the import', async () => {
    const folder = join(service.library.dataDir, 'takes');
    await mkdir(folder);
    await writeFile(join(folder, 'a.png'), await png('a'));
    await page.goto('/');
    await dropOnSearchBox(folder);
    await sees('1 to import');
  });
});
