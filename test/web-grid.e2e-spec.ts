import { expect, it } from '@jest/globals';
import { accessibilityFaults } from './support/browser.js';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import { arrives, button, describePage, intercept, page, sees, service } from './web.fixture.js';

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

/** Where each tile in view is drawn. */
const places = () =>
  page.getByRole('option').evaluateAll((tiles) =>
    tiles.flatMap((each) => {
      const { x, y } = each.getBoundingClientRect();
      return y > 100 && y < 700 ? `${each.id} ${Math.round(x)} ${Math.round(y)}` : [];
    }),
  );

/** Recording them one by one would take minutes. */
async function openLongGrid(id, count) {
  await service.record(id, { prompt: 'take 0', image: await png(id) });
  await service.query(
    `WITH grown AS (
       UPDATE sessions SET iteration_count = ${count}, current_index = ${count - 1} WHERE id = '${id}'
       RETURNING key)
     INSERT INTO iterations (session_key, index, prompt, width, height, parameters, timestamp,
                             parent_index, image_hash, image, erased)
     SELECT key, n, 'take ' || n, width, height, parameters, timestamp, n - 1, image_hash, image, false
     FROM grown JOIN iterations ON session_key = key, generate_series(1, ${count - 1}) n`,
  );
  await page.goto(`/sessions/${id}/grid`);
  await page.locator('.grid-filters button:enabled', { hasText: 'Select all' }).waitFor();
}

describePage('the grid', () => {
  it('culls by keyboard alone: rates, rejects, hides, takes back, notes and erases', async () => {
    await openGrid('cull', 6);
    await press('4', 'ArrowRight', 'h', 'x', 'x', 'x', 'u');
    await button('Redo').waitFor();
    await tile(2).click();
    await press('2', '5');
    await ratingsBecome('cull', [0, 0, 5, -1, -1, 4]);
    expect(await page.getByRole('option').count()).toBe(4);

    await press('n');
    await page.keyboard.type('x marks 1 spot\n');
    await tile(2).getByText('x marks 1 spot').waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press('Shift+ArrowRight', 'Delete');
    await sees('Erased 2 iterations.');
    expect(await listed('cull')).toHaveLength(4);
    await press('Control+z');
    await tile(2).waitFor();

    await intercept(/\/activity\?/, () => undefined);
    await service.patch('/sessions/cull/iterations/4', { rating: 5 });
    await button('Erase the rejected').press('Enter');
    await sees('Erased #3.');
    expect((await listed('cull')).map(({ index, note }) => [index, note])).toEqual([
      [0, null],
      [1, null],
      [2, 'x marks 1 spot'],
      [4, null],
      [5, null],
    ]);
  });

  it('keeps its cursor while new work arrives, and takes back a rating that is refused', async () => {
    await openGrid('arriving', 2);
    await service.record('arriving', 'one more');
    await tile(2).waitFor();
    await press('x');
    await ratingsBecome('arriving', [0, -1, 0]);

    await intercept(/\/iterations$/, (route) => route.fulfill({ status: 403 }));
    await press('3');
    await sees('answered 403');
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

  it('moves the selection to a session by its name, new or existing', async () => {
    await service.post('/sessions', { id: 'old-id', name: 'castle' });
    await openGrid('mixed', 5);
    await press('Space', 'End', 'Space', 'm');
    await page.keyboard.type('Château 城堡');
    await sees('New session.');
    await press('Enter');
    await sees('Moved 2 iterations to Château 城堡.');
    expect((await service.get('/sessions/Chateau')).data.name).toBe('Château 城堡');
    expect((await listed('Chateau')).map(({ prompt }) => prompt)).toEqual(['take 0', 'take 4']);
    await press('u');
    await tile(4).waitFor();
    expect((await service.get('/sessions/Chateau')).status).toBe(404);

    for (const [index, keys] of [
      [1, [...'Castle']],
      [2, [...'stl', 'ArrowDown']],
    ]) {
      await tile(index).click();
      await press('m');
      await page.getByRole('option', { name: /castle/ }).waitFor();
      await press(...keys);
      await sees('Existing session “castle”');
      await press('Enter');
      await sees(`Moved #${index} to castle.`);
    }
    expect(await listed('old-id')).toHaveLength(2);
  });

  it('holds still what is in view while pictures come and go above it', async () => {
    await openLongGrid('still', 120);
    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, 1500);
    await tile(70).waitFor();
    await tile(70).click();
    const before = await places();
    for (const count of [121, 122]) {
      await service.record('still', 'one more');
      await sees(`${count} iterations`);
      await page.locator(`[aria-setsize="${count}"]`).first().waitFor();
      expect(await places()).toEqual(before);
    }
    await service.post('/sessions/still/erasures', { indices: [110, 111, 112], apply: true });
    await sees('119 iterations');
    expect(await places()).toEqual(before);

    await press('Home');
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.mouse.move(500, 300);
    await service.record('still', 'at the top');
    await eventually(async () => {
      await page.mouse.move(500 + Math.random() * 9, 300);
      await page.clock.runFor(100);
      return page.getByText('120 iterations').isVisible();
    });
    expect(await tile(122).count()).toBe(0);
    await page.clock.resume();
    await tile(122).waitFor();
  });

  it('acts on no picture that is out of view, hidden or changed elsewhere unseen', async () => {
    await openLongGrid('unseen', 450);
    const rated = async () =>
      (
        await service.query(`SELECT index, rating FROM iterations JOIN sessions ON key = session_key
        WHERE id = 'unseen' AND rating <> 0 ORDER BY index`)
      ).map(Object.values);
    await press('h', 'ArrowRight');
    await page.mouse.move(600, 400);
    await page.mouse.wheel(0, 1500);
    await sees('Click a picture');
    await press('x');
    for (const index of [400, 401, 402]) await tile(index).click({ modifiers: ['Control'] });
    await sees('3 selected');
    await press('x');
    for (const index of [398, 399]) await tile(index).click({ modifiers: ['Control'] });
    await press('h', '5');
    await sees('Gave 2 iterations 5 stars.');
    const expected = [398, 399, 400, 401, 402].map((index) => [index, index < 400 ? 5 : -1]);
    expect(await rated()).toEqual(expected);

    await service.patch('/sessions/unseen/iterations/3', { rating: -1 });
    await service.delete('/sessions/unseen/iterations/4');
    await sees('449 iterations · 4 rejected');
    await press('a', '2');
    await sees('Gave 449 iterations 2 stars.');
    await press('u');
    await sees('449 iterations · 4 rejected');
    expect(await rated()).toEqual([[3, -1], ...expected]);
  });

  it('takes each key once, whatever Caps Lock says, and none behind a dialog', async () => {
    await openGrid('keys', 4);
    await button('3 stars').click();
    await press('Space');
    await sees('1 selected');
    await press('Escape', 'ArrowRight', 'H');
    for (let held = 0; held < 3; held++) await page.keyboard.down('X');
    await page.keyboard.up('X');
    await press('n');
    await page.getByRole('dialog').waitFor();
    await page.evaluate('document.activeElement.blur()');
    await press('x', 'Delete', 'Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await press('End', '1');
    await sees('Gave #0 1 star.');
    expect((await listed('keys')).map(({ rating }) => rating)).toEqual([1, 0, -1, 3]);
  });

  it('draws only what is in view of 10,000, and keeps its place', async () => {
    await openLongGrid('vast', 10_000);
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
    await sees('Gave #2 3 stars.');
    const notice = await page.locator('.notices').boundingBox();
    expect(notice.y + notice.height).toBeLessThan((await button('Open').boundingBox()).y);
    for (const [key, colorScheme] of [
      ['h', 'light'],
      ['h', 'dark'],
      ['n', 'light'],
      ['m', 'dark'],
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
