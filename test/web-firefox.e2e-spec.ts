import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import { startService } from './support/service.js';
import { describeInFirefox, dropInFirefox, launchFirefox } from './web-firefox.fixture.js';

describeInFirefox('the page in Firefox', () => {
  const faults = [];
  let service, firefox, page;

  const sees = (text) =>
    eventually(() => page.evaluate((given) => document.body.innerText.includes(given), text));
  const click = (text) => page.locator(`:is(button, a)::-p-text(${text})`).click();
  const hasLoaded = (selector) =>
    eventually(() =>
      page.evaluate((given) => document.querySelector(given)?.naturalWidth, selector),
    );
  const listed = async (id) => (await service.get(`/sessions/${id}/iterations`)).data.items;
  async function withControl(key) {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  }

  beforeAll(async () => {
    [service, firefox] = await Promise.all([startService(), launchFirefox()]);
    [page] = await firefox.browser.pages();
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => faults.push(error.message));
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => Promise.all([service?.stop(), firefox?.close()]));

  it('imports a dropped folder, culls it by keyboard, and undoes', async () => {
    const folder = join(service.library.dataDir, 'Château');
    await mkdir(join(folder, 'night'), { recursive: true });
    for (const name of ['1', '2', 'night/3']) {
      await writeFile(join(folder, `${name}.png`), await png(name));
      await writeFile(join(folder, `${name}.txt`), `take ${name}`);
    }
    await page.goto(service.url);
    await sees('Lighthouse');
    await dropInFirefox(firefox, page, folder);
    await sees('3 to import, of 6 files');
    await click('Start import');
    await sees('3 imported, 0 duplicate, 0 failed');
    await click('Open the session');
    await hasLoaded('#iteration-2 img');

    await page.keyboard.press('g');
    await hasLoaded('#tile-2 img');
    for (const key of ['4', 'ArrowRight', 'Delete']) await page.keyboard.press(key);
    await sees('Erased #1.');
    await withControl('z');
    await hasLoaded('#tile-1 img');
    expect((await listed('Chateau')).map(({ rating }) => rating)).toEqual([0, 0, 4]);
  });

  it('searches, follows new work, and compares in every mode', async () => {
    await page.goto(`${service.url}/search?q=sailboat`);
    await hasLoaded('.card img');
    await service.record('harbour', 'a paper sailboat');
    await sees('a paper sailboat');

    await page.goto(`${service.url}/sessions/demo/compare/1/2`);
    await sees('a red sailboat');
    for (const [key, selector] of ['.side-by-side', '.slider', '.flicker', '.heat-map'].entries()) {
      await page.keyboard.press(String(key + 1));
      await hasLoaded(`${selector} img`);
    }
    await sees('of pixels changed');
  });

  it('keeps a note that is being typed over a reload', async () => {
    await page.goto(`${service.url}/sessions/demo/iterations/0`);
    await page.locator('.note').click();
    await page.keyboard.type('warmer');
    await page.reload();
    await eventually(() => page.evaluate("document.querySelector('.note')?.value === 'warmer'"));
  });

  it('opens the HTML file for a client from disk, and slides', async () => {
    const query = [1, 2, 5].map((index) => ['reference', index]);
    const file = join(service.library.dataDir, 'for the client.html');
    await writeFile(file, (await service.get('/sessions/demo/compare/many/html', query)).bytes);
    await page.goto(pathToFileURL(file).href);
    await hasLoaded('#right-picture');
    const { x, y, width } = await (await page.$('#stage')).boundingBox();
    await page.mouse.click(x + width / 4, y + 50);
    expect(await page.$eval('#right-picture', (one) => getComputedStyle(one).clipPath)).toMatch(
      /25%/,
    );
  });
});
