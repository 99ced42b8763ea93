import { expect, it } from '@jest/globals';
import { png } from './support/pictures.js';
import {
  arrives,
  button,
  describePage,
  holdBack,
  intercept,
  page,
  service,
  step,
} from './web.fixture.js';

const card = (name) => page.getByRole('region', { name, exact: true });

describePage('what the page keeps while things change around it', () => {
  it('says where a label moves from', async () => {
    await service.record('moving', 'a fox', 'a red fox');
    await service.put('/sessions/moving/labels/final', { iterationIndex: 0 });
    await page.goto('/sessions/moving/iterations/1');
    await page.getByLabel('Add a label').fill('final');
    await page.keyboard.press('Enter');
    expect(await page.locator('.notices p').textContent()).toMatch(/final from #0 to #1/);
  });

  it('loses no letter of a label to new work, and follows the work again afterwards', async () => {
    await service.record('busy', 'a fox', 'a red fox');
    await page.goto('/sessions/busy');
    await card('B: iteration 1').getByLabel('Add a label').click();
    await page.keyboard.type('be');
    await service.record('busy', 'a red fox in snow', 'a white fox');
    await step(3).waitFor();
    await page.keyboard.type('st-pass', { delay: 150 });
    expect(await page.evaluate('document.activeElement.value')).toBe('best-pass');
    await page.keyboard.press('Enter');
    await step(1).getByText('best-pass').waitFor();
    await page.getByRole('heading', { level: 1 }).click();
    await card('B: iteration 3').waitFor();
  });

  it('follows the work again after the iteration that it followed is erased', async () => {
    await service.record('regret', 'a fox', 'a red fox', 'a blue fox');
    await page.goto('/sessions/regret');
    await button('Erase', card('B: iteration 2')).click();
    await card('B: iteration 1').waitFor();
  });

  it('loses no letter of a label to the one before, or to a refresh that fails', async () => {
    await service.record('quick', 'a fox');
    await page.goto('/sessions/quick/iterations/0');
    await page.getByLabel('Add a label').click();
    const release = await holdBack(/\/labels\//);
    await intercept(/api.*\/iterations\/0$/, (route) => route.abort());
    await page.keyboard.type('one\ntw');
    release();
    await step(0).getByText('one').waitFor();
    await page.keyboard.type('o', { delay: 300 });
    expect(await page.evaluate('document.activeElement.value')).toBe('two');
  });

  it('shows nothing of the last pair while the next one loads', async () => {
    await page.goto('/sessions/demo/compare/1/2');
    await page.getByAltText('Iteration 2').waitFor();
    const release = await holdBack(/api.*\/compare\?/);
    await step(4).click();
    await arrives('/sessions/demo/compare/1/4');
    for (const stale of [page.getByAltText('Iteration 2'), page.locator('.inspector .prompt')]) {
      await stale.first().waitFor({ state: 'hidden' });
    }
    release();
    await page.getByAltText('Iteration 4').waitFor();
    await card('B: iteration 4').waitFor();
  });

  it('loses no letter of a search that is typed just as the last one is sent', async () => {
    await page.goto('/');
    // A key that comes between the change of the URL and the page's redrawing.
    await page.evaluate(() => {
      const field = document.querySelector('input[type=search]');
      const rest = [...'arry'];
      for (const name of ['pushState', 'replaceState']) {
        const original = history[name].bind(history);
        history[name] = (...given) => {
          original(...given);
          if (rest.length > 0) document.execCommand('insertText', false, rest.shift());
        };
      }
      field.focus();
    });
    await page.keyboard.type('st');
    await page.waitForURL(/q=starry$/);
    expect(await page.getByRole('searchbox').inputValue()).toBe('starry');
  });

  it('goes Back to the pages that were open and the place that was scrolled to', async () => {
    const image = await png('take');
    for (let at = 0; at < 45; at++) await service.record('takes', { prompt: `take ${at}`, image });
    await page.goto('/search?q=take');
    await button('Show more').click();
    const last = page.locator('.card').nth(44);
    await last.scrollIntoViewIfNeeded();
    const place = await last.boundingBox();
    await last.click();
    await page.getByRole('region', { name: /^B: iteration/ }).waitFor();
    await page.goBack();
    await last.waitFor();
    await page.waitForFunction(
      (y) => document.querySelectorAll('.card')[44].getBoundingClientRect().y === y,
      place.y,
    );
    expect(await page.getByRole('searchbox').inputValue()).toBe('take');
  });

  it('goes Back over steps by key and repeated clicks to what was chosen before', async () => {
    await page.goto('/sessions/demo/compare/0/1');
    await step(3).click();
    await step(3).click();
    await page.keyboard.press('ArrowRight');
    await arrives('/sessions/demo/compare/0/4');
    await page.keyboard.press('ArrowRight');
    await arrives('/sessions/demo/compare/0/5');
    await button('Rename or delete the session').click();
    await page.goBack();
    expect(page.url()).toMatch(/compare\/0\/3$/);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.goBack();
    expect(page.url()).toMatch(/compare\/0\/1$/);
  });

  it("shows a session's new name in its title, in the library and in search results", async () => {
    await service.record('untitled', 'a walrus');
    await page.goto('/search?q=walrus');
    await page.locator('.card').click();
    await button('Rename or delete the session').click();
    await page.getByLabel('Name', { exact: true }).fill('Arctic poster');
    await page.keyboard.press('Enter');
    await page.waitForFunction(() => document.title.startsWith('Arctic poster'));
    await page.goBack();
    await page.locator('.card', { hasText: 'Arctic poster' }).waitFor();
    await page.getByRole('link', { name: /all sessions/ }).click();
    await page.getByRole('link', { name: /^Arctic poster/ }).waitFor();
    await service.patch('/sessions/untitled', { name: 'Polar poster' });
    await page.getByRole('link', { name: /^Polar poster/ }).waitFor();
    await page.locator('option[label="Polar poster"]').waitFor({ state: 'attached' });
  });
});
