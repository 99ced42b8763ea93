import { expect, it } from '@jest/globals';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import { arrives, button, describePage, page, sees, service } from './web.fixture.js';

const tile = (index) => page.locator(`#tile-${index}`);
const listed = async (id) => (await service.get(`/sessions/${id}/iterations`)).data.items;
const ratingsBecome = (id, ratings) =>
  eventually(async () => (await listed(id)).map(({ rating }) => rating).join() === ratings.join());

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function openGrid(id, count) {
  for (let at = 0; at < count; at++) {
    await service.record(id, { prompt: `take ${at}`, image: await png(`${id} ${at}`) });
  }
  await page.goto(`/sessions/${id}/grid`);
  await tile(count - 1).waitFor();
}

describePage('the grid', () => {
  it('culls by keyboard alone: rates, rejects, hides, takes back, notes and erases', async () => {
    await openGrid('cull', 6);
    await press('4', 'ArrowRight', 'h', 'x', 'x', 'x', 'u', '2', '5');
    await ratingsBecome('cull', [0, 0, 5, -1, -1, 4]);
    expect(await page.getByRole('option').count()).toBe(4);

    await press('n');
    await page.keyboard.type('x marks 1 spot\n');
    await tile(2).getByText('x marks 1 spot').waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press('Shift+ArrowRight', 'Delete');
    await sees('1 of them has stars');
    await press('Escape');
    expect(await listed('cull')).toHaveLength(6);

    await button('Erase the rejected…').press('Enter');
    await page.getByRole('heading', { name: 'Erase 2 iterations?' }).waitFor();
    expect(await page.getByLabel('What will go').textContent()).toMatch(/#3take 3.*#4take 4/);
    // What is rejected after the list was shown is not on it.
    await service.patch('/sessions/cull/iterations/0', { rating: -1 });
    await press('Tab', 'Enter');
    await sees('Erased 2 iterations.');
    expect((await listed('cull')).map(({ index, note }) => [index, note])).toEqual([
      [0, null],
      [1, null],
      [2, 'x marks 1 spot'],
      [5, null],
    ]);
  });

  it('keeps its cursor while new work arrives, and takes back a rating that is refused', async () => {
    await openGrid('arriving', 2);
    await service.record('arriving', 'one more');
    await tile(2).waitFor();
    await press('x');
    await ratingsBecome('arriving', [0, -1, 0]);

    await page.route(/\/iterations$/, (route) => route.abort());
    await press('3');
    await sees('does not answer');
    await tile(1).getByRole('img', { name: 'Rejected' }).waitFor();
  });

  it('leads from two to their comparison, from more to the many view, and Back', async () => {
    await openGrid('choose', 18);
    await tile(16).click();
    await tile(14).click({ modifiers: ['Control'] });
    await press('Enter');
    await arrives('/sessions/choose/compare/14/16');
    await page.goBack();
    await sees('2 selected');
    await tile(12).click({ modifiers: ['Shift'] });
    await button('Compare 4').click();
    await arrives('/sessions/choose?many=12,13,14,16');
    await page.getByAltText('Iteration 13').waitFor();
    await page.goBack();
    await sees('4 selected');
    await press('Control+a');
    expect(await button('Compare up to 16').isDisabled()).toBe(true);
  });

  it('moves the selection to another session', async () => {
    await openGrid('mixed', 3);
    await press('Space', 'End', 'Space', 'm');
    await page.keyboard.type('best ones\n');
    await sees('Moved 2 iterations to best-ones.');
    expect((await listed('best-ones')).map(({ prompt }) => prompt)).toEqual(['take 0', 'take 2']);
    expect(await page.getByRole('option').count()).toBe(1);
  });

  it('draws only what is in view of 10,000, and keeps its place', async () => {
    await service.record('vast', { prompt: 'take 0', image: await png('vast') });
    await service.query(
      `WITH grown AS (
         UPDATE sessions SET iteration_count = 10000, current_index = 9999 WHERE id = 'vast'
         RETURNING key)
       INSERT INTO iterations (session_key, index, prompt, width, height, parameters, timestamp,
                               parent_index, image_hash, image, erased)
       SELECT key, n, 'take ' || n, width, height, parameters, timestamp, n - 1, image_hash, image, false
       FROM grown JOIN iterations ON session_key = key, generate_series(1, 9999) n`,
    );
    await page.goto('/sessions/vast/grid');
    await page.locator('.grid-filters button:enabled', { hasText: 'Select all' }).waitFor();
    await press('End', 'PageUp', 'PageUp', 'PageUp');
    const cursor = page.locator('[data-cursor=true]');
    await cursor.locator('img').waitFor();
    expect(await page.getByRole('option').count()).toBeLessThan(80);

    const [id, place] = [await cursor.getAttribute('id'), await cursor.boundingBox()];
    await press('Enter');
    await page.getByRole('region', { name: /^B: iteration/ }).waitFor();
    await page.goBack();
    expect([await cursor.getAttribute('id'), await cursor.boundingBox()]).toEqual([id, place]);
    await press('Shift+Home', 'x', 'h');
    await sees(`${(10_000 - Number(id.slice(5))).toLocaleString('en')} rejected`);
    await tile(Number(id.slice(5)) - 1).waitFor();
  });

  it('fits a phone and passes axe, with its dialogs, in light and dark', async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    await openGrid('small', 4);
    await press('x', 'ArrowRight', '3', 'Space');
    for (const [key, colorScheme] of [
      ['h', 'light'],
      ['h', 'dark'],
      ['n', 'light'],
      ['m', 'dark'],
      ['Delete', 'dark'],
    ]) {
      await page.emulateMedia({ colorScheme });
      await press(key);
      await page.locator('.spinner').waitFor({ state: 'detached' });
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
      if (key === 'h') continue;
      await press('Escape');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
  });
});
