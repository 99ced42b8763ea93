import { readFile } from 'node:fs/promises';
import { beforeAll, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { accessibilityFaults } from './support/browser.js';
import { png } from './support/pictures.js';
import { arrives, button, describePage, page, sees, service } from './web.fixture.js';

const captions = async () =>
  (await page.locator('figcaption').allInnerTexts()).map((text) =>
    text.replace(/\s+/g, ' ').trim(),
  );

async function open(path, count) {
  await page.goto(path);
  await page
    .locator('figure img')
    .nth(count - 1)
    .waitFor();
}

describePage('many pictures at once on the page', () => {
  beforeAll(async () => {
    for (const sampler of ['euler', 'heun']) {
      for (const cfgScale of [10, 4, 7]) {
        const parameters = { sampler, cfgScale, steps: 20 };
        await service.record('sweep', {
          prompt: 'a wren',
          parameters,
          image: await png(sampler + cfgScale),
        });
      }
    }
  });

  it("opens a reply's viewUrl in the order of the one setting that varies, under one zoom", async () => {
    const query = [0, 1, 2].map((index) => ['reference', index]);
    await open((await service.get('/sessions/sweep/compare/many', query)).data.viewUrl, 3);
    expect(await captions()).toEqual(['#1 cfgScale 4', '#2 cfgScale 7', '#0 cfgScale 10']);

    const places = () =>
      page.locator('figure img').evaluateAll((images) =>
        images.map((image) => {
          const [box, pane] = [image, image.closest('.pane')].map((each) =>
            each.getBoundingClientRect(),
          );
          return [box.x - pane.x, box.y - pane.y, box.width].map(Math.round).join();
        }),
      );
    const [fitted] = await places();
    await page.getByAltText('Iteration 2').dblclick();
    await sees('3.0×');
    const [zoomed] = await places();
    await page.getByRole('group', { name: 'Picture #0' }).press('ArrowLeft');
    const panned = await places();
    expect(new Set([fitted, zoomed, ...panned]).size).toBe(3);
    expect(new Set(panned).size).toBe(1);
  });

  it('lays two settings out as the axes of a sweep, and leaves one out by keyboard', async () => {
    await open('/sessions/sweep?many=0,1,2,3,4,5', 6);
    const rows = async () =>
      (await page.getByRole('row').allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
    expect(await rows()).toEqual([
      'cfgScale 4 cfgScale 7 cfgScale 10',
      'sampler euler #1 #2 #0',
      'sampler heun #4 #5 #3',
    ]);
    await button('Leave out #5').press('Enter');
    await sees('5 pictures');
    expect(new URL(page.url()).searchParams.get('many')).toBe('0,1,2,3,4');
    expect((await rows())[2]).toBe('sampler heun #4 None chosen #3');
    await page.getByRole('link', { name: '#4' }).press('Enter');
    await arrives('/sessions/sweep/iterations/4');
  });

  it('downloads the sheet and the offline page, with the chosen captions or none', async () => {
    await open('/sessions/sweep?many=0,4', 2);
    const saved = async (name, choose = () => undefined) => {
      await button('Download…').click();
      await choose();
      const [download] = await Promise.all([page.waitForEvent('download'), button(name).click()]);
      return [download.suggestedFilename(), await readFile(await download.path())];
    };
    const [sheetName, sheet] = await saved('Sheet');
    expect([sheetName, (await sharp(sheet).metadata()).format]).toEqual([
      'sweep-comparison.png',
      'png',
    ]);
    const [pageName, html] = await saved('HTML');
    expect([pageName, String(html).includes('heun')]).toEqual(['sweep-comparison.html', true]);

    const captionsOf = ([, file]) => String(file).match(/(?<=<dt[^>]*>)\w+/g) ?? [];
    const fewer = await saved('HTML', async () => {
      expect(await accessibilityFaults(page)).toEqual([]);
      await page.getByRole('checkbox', { name: 'sampler' }).uncheck();
    });
    expect(captionsOf(fewer)).toEqual(['cfgScale', 'cfgScale']);
    expect(captionsOf(await saved('HTML', () => button('No captions').click()))).toEqual([]);
  });

  it('shows ratings and notes, and goes on without a member that is erased', async () => {
    const takes = [...'abcd'].map(async (prompt) => ({ prompt, image: await png(prompt) }));
    await service.record('thinned', ...(await Promise.all(takes)));
    await service.patch('/sessions/thinned/iterations/2', { rating: 4, note: 'good hands' });
    await open('/sessions/thinned?many=0,1,2,3', 4);
    const noted = page.locator('figure', { hasText: 'good hands' });
    await noted.getByRole('img', { name: '4 stars' }).waitFor();
    await service.delete('/sessions/thinned/iterations/1');
    await sees('3 pictures');
    await button('Leave out #2').click();
    await arrives('/sessions/thinned?many=0,1,3');
  });

  it('says what is wrong with a line-up', async () => {
    for (const [many, words] of [
      ['1,1', 'Choose 2 to 16'],
      ['1,fog', '“fog” is no'],
      ['1,99', '99 is out of bounds'],
    ]) {
      await page.goto(`/sessions/sweep?many=${many}`);
      await sees(words);
    }
  });

  it('passes axe in both themes and fits a phone, across sessions too', async () => {
    for (const [path, count] of [
      ['/sessions/sweep?many=0,1,2,3,4', 5],
      ['/sessions/sweep?many=0,demo:2,demo:5', 3],
    ]) {
      await open(path, count);
      for (const [colorScheme, width] of [
        ['light', 1360],
        ['dark', 360],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        expect(await accessibilityFaults(page)).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
      }
    }
    expect((await captions())[1]).toMatch(/^Lighthouse.* #2 client-pick/);
  });
});
