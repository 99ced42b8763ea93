import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import sharp from 'sharp';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { startServiceWithModel } from './support/model.js';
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

  it('gives for an entry of a menu only what it counts, and takes a part of a name as typed', async () => {
    await service.record(
      'seals',
      { prompt: 'a seal', parameters: { model: 'pony', sampler: 'euler' } },
      { prompt: 'a seal', parameters: { model: 'pony-xl', sampler: 'euler_ancestral' } },
    );
    await page.goto('/');
    await page.getByRole('searchbox').fill('model:pon');
    await hitsBecome('seals/iterations/1', 'seals/iterations/0');
    await page.getByLabel('Model').selectOption({ label: 'pony (1)' });
    await hitsBecome('seals/iterations/0');
    await page.getByRole('searchbox').fill('sampler:euler OR sampler:euler_ancestral');
    await hitsBecome('seals/iterations/1', 'seals/iterations/0');
    await page.getByRole('searchbox').fill('sampler:euler');
    await hitsBecome('seals/iterations/0');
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

  it('finds an event in an older session, and offers nothing that breaks a filter', async () => {
    await service.record('quay', 'a crane', 'a crane, drizzle');
    await service.record('newer', 'a fox');
    await page.goto('/search?q=before+I+added+drizzle');
    await hitsBecome('quay/iterations/0');
    await page.getByRole('searchbox').fill('steps:977');
    await sees('No prompt matches');
    expect(await page.locator('.card').count()).toBe(0);
  });

  it("says that a match is in the revised prompt, within a session's name", async () => {
    await service.post('/sessions', { id: 'revised', name: 'Garden Party' });
    await service.record('revised', { prompt: 'a lawn', revisedPrompt: 'a lawn, tall foxgloves' });
    await page.goto('/search?q=foxgloves+session:"garden party"');
    await sees(/In the revised prompt: .*foxgloves/);
    await eventually(
      async () => (await page.getByLabel('Session', { exact: true }).inputValue()) === 'revised',
    );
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

describePage(
  'matches by meaning on the page',
  () => {
    it('come after those by words, and are marked as such in a search and a reference', async () => {
      await service.record('bay', 'a quiet bay', 'a quiet bay, a red sailboat', 'a meadow');
      await service.record('dock', 'a cargo ship');
      await page.goto('/search?q=ship');
      await hitsBecome('dock/iterations/0', 'bay/iterations/1');
      expect(await page.locator('.match-reason').allTextContents()).toEqual([
        'By meaning: “a red sailboat”',
      ]);

      await page.goto('/sessions/bay/iterations/2');
      await page.getByLabel('Iteration A').fill('the ship');
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: '#1 By meaning: “a red sailboat”' }).click();
      await page.waitForURL(/compare\/1\/2$/);
    });
  },
  () => startServiceWithModel({ env: { PENTIMENTO_DEMO: 'false' } }),
);
