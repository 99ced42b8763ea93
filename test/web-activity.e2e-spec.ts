import { readFile } from 'node:fs/promises';
import { expect, it } from '@jest/globals';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import {
  arrives,
  button,
  describePage,
  holdBack,
  intercept,
  page,
  sees,
  service,
} from './web.fixture.js';

const card = (name) => page.getByRole('region', { name, exact: true });
const stored = async (id, index) => (await service.get(`/sessions/${id}/iterations/${index}`)).data;
const note = () => page.getByLabel('Note', { exact: true });
const row = (text) => page.locator('.action', { hasText: text }).first();

/** Two clicks on one spot, of which the second comes once the first has changed the page. */
async function clickTwice(target, changed) {
  // They are as close in time as a double click's, however busy the machine is.
  await page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { value: 0 })");
  const { x, y } = await target.boundingBox();
  await page.mouse.click(x + 9, y + 9);
  await changed.waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // This waits behind any change that the second click made.
  await page.keyboard.press('Control+Shift+z');
  await sees('nothing to redo');
}

describePage('undo, and what the page must not lose', () => {
  it("undoes and redoes this tab's changes by button and by key, also after a reload", async () => {
    await service.record('undone', 'a fox', 'a red fox');
    await page.goto('/sessions/undone/iterations/0');
    const hasStars = (name, pressed) => page.getByRole('button', { name, pressed }).waitFor();
    await button('3 stars').click();
    await hasStars('3 stars', true);
    await button('5 stars').click();
    await sees('Gave #0 5 stars.');
    await button('Undo').click();
    await hasStars('3 stars', true);
    await button('Redo').waitFor();

    await service.patch('/sessions/undone/iterations/1', { rating: 2 });
    await page.reload();
    await hasStars('3 stars', true);
    await page.keyboard.press('Control+z');
    await hasStars('3 stars', false);
    await page.keyboard.press('Control+z');
    await sees('nothing to undo');
    expect((await stored('undone', 1)).rating).toBe(2);
    await page.keyboard.press('Meta+Shift+z');
    await hasStars('3 stars', true);

    await note().pressSequentially('cold');
    await page.keyboard.press('Control+z');
    expect(await note().inputValue()).not.toBe('cold');
    await page.keyboard.press('Escape');
    await note().blur();
    await service.patch('/sessions/undone/iterations/0', { rating: 1 });
    await page.keyboard.press('Control+z');
    await page.locator('.notices [data-failure]').waitFor();
    expect((await stored('undone', 0)).rating).toBe(1);
  });

  it('lists the activity and the trash, brings back, empties and backs up', async () => {
    const takes = [0, 1, 2].map(async (at) => ({ prompt: 'a wren', image: await png(at) }));
    await service.record('binned', ...(await Promise.all(takes)));
    await service.delete('/sessions/binned/iterations/0');
    await page.goto('/sessions/binned');
    await page.getByRole('link', { name: 'Activity' }).click();
    await arrives('/activity?sessionId=binned');
    await page.reload();
    await button('Undo', row(/erased/i)).click();
    await page.locator('.action[data-undone=true]').waitFor();
    expect((await stored('binned', 0)).prompt).toBe('a wren');
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole('link', { name: 'Trash' }).click();
    await sees('The trash is empty.');
    await service.delete('/sessions/binned/iterations/1');
    await service.delete('/sessions/binned/iterations/2');
    await sees(/^2 iterations, [\d.]+ kB$/);
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await button('Bring back').first().click();
    await page.locator('.list-head', { hasText: '1 iteration' }).waitFor();
    await button('Empty the trash…').click();
    await button('Empty for good').click();
    await sees('The trash is empty.');
    expect((await service.get('/sessions/binned')).data.erasedCount).toBe(1);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Back up' }).click(),
    ]);
    expect(String(await readFile(await download.path()))).toContain('binned');
  });

  it('keeps search results fresh through the feed', async () => {
    await service.record('seals', 'a grey seal');
    await page.goto('/search?q=seal');
    await sees('a grey');
    await service.record('seals', 'a spotted seal');
    await sees('a spotted');
    await service.delete('/sessions/seals/iterations/0');
    await page.getByText('a grey').waitFor({ state: 'detached' });
  });

  it('rolls back and erases once on a double click', async () => {
    await service.record('twice', 'a fox', 'a red fox', 'a blue fox', 'a grey fox', 'a tan fox');
    await page.goto('/sessions/twice');
    await clickTwice(button('Roll back', card('A: iteration 3')), card('A: iteration 2'));
    expect((await service.get('/sessions/twice')).data.currentIndex).toBe(3);
    await clickTwice(button('Erase', card('B: iteration 3')), card('B: iteration 2'));
    expect((await service.get('/sessions/twice')).data.erasedCount).toBe(1);
  });

  it('stores every rating that it has shown, though it is reloaded or the service is away', async () => {
    await service.record('slow', ...'abcdefghij');
    await page.goto('/sessions/slow/grid');
    await page.locator('#tile-0').waitFor();
    await holdBack(/\/iterations$/);
    for (const key of '5412345123') {
      await page.keyboard.press(key);
      await page.keyboard.press('ArrowRight');
    }
    await page.keyboard.press('x');
    await intercept(/\/iterations$/, (route) => route.abort());
    await page.reload();
    await sees('Your change is kept');
    await page.unroute(/\/iterations$/);
    await eventually(async () => (await stored('slow', 0)).rating === -1);
    const { items } = (await service.get('/sessions/slow/iterations')).data;
    expect(items.map(({ rating }) => rating)).toEqual([-1, 2, 1, 5, 4, 3, 2, 1, 4, 5]);
  });

  it('keeps a typed note over a reload and a refusal, and saves a typed label that is left', async () => {
    await service.record('typed', 'a fox', 'a red fox');
    await page.goto('/sessions/typed/iterations/1');
    await note().fill('warmer');
    await page.reload();
    expect(await note().inputValue()).toBe('warmer');
    await intercept(/\/iterations$/, (route) => route.fulfill({ status: 500 }));
    await note().press('Enter');
    await sees('answered 500');
    await page.unroute(/\/iterations$/);
    await page.reload();
    await note().press('Enter');
    await sees('Saved the note');

    await page.getByLabel('Add a label').fill('final');
    await page.locator('#iteration-0').click();
    await sees('#1 is labelled final.');
    expect(await stored('typed', 1)).toMatchObject({ note: 'warmer', labels: ['final'] });
  });

  it('shows a cover and a recipe that failed as such, and tries them again', async () => {
    const failing = /api.*\/demo\/iterations\/\d+(\/recipe\?format=a1111)?$/;
    await intercept(failing, (route) => route.fulfill({ status: 500 }));
    await page.goto('/');
    const cover = page.getByRole('link', { name: /Lighthouse/ });
    await cover.getByTitle('answered 500').waitFor();
    await page.unroute(failing);
    await cover.locator('img').click();

    await intercept(failing, (route) => route.fulfill({ status: 500 }));
    await button('Recipe for ComfyUI or A1111').first().click();
    await page.getByRole('dialog').getByText('answered 500').waitFor();
    await page.unroute(failing);
    await button('A1111').waitFor();
  });

  it('says where a moved iteration went', async () => {
    await service.record('left', 'a fox', 'a heron');
    await service.post('/sessions/left/moves', { indices: [1], to: 'birds' });
    await page.goto('/sessions/left/iterations/1');
    await page.getByRole('link', { name: 'Show it there' }).click();
    await arrives('/sessions/birds/iterations/0');
  });
});
