import { expect, it } from '@jest/globals';
import { eventually } from './support/command.js';
import { arrives, describePage, intercept, page, sees, service, step } from './web.fixture.js';

describePage("finding one's way on the page", () => {
  it('leads from a search to a picture, and from a cover to the latest step', async () => {
    await page.goto('/');
    await page.getByRole('searchbox').fill('stary night');
    await arrives('/search?q=stary+night');
    await page.reload();
    await page.getByRole('link', { name: /starry night/ }).click();
    await arrives('/sessions/demo/iterations/5');
    expect((await page.getByAltText('Iteration 5').boundingBox()).height).toBeGreaterThan(400);

    await page.goto('/');
    await page
      .getByRole('link', { name: /Lighthouse/ })
      .locator('img')
      .click();
    await page.getByAltText('Iteration 2').waitFor();
    expect(await step(5).textContent()).toMatch(/current.*from #2/);
    expect(await step(2).textContent()).toMatch(/client-pick.*added a red sailboat/);
  });

  it('picks A and B by click, by key and by reference', async () => {
    await page.goto('/sessions/demo/compare/1/2');
    // The keys for the modes are the viewer's, which loads apart from the timeline.
    await page.getByAltText('Iteration 2').waitFor();
    await step(4).click();
    await arrives('/sessions/demo/compare/1/4');
    await step(3).click({ modifiers: ['Shift'] });
    await arrives('/sessions/demo/compare/3/4');
    for (const [key, view] of [
      ['ArrowDown', '3/2'],
      ['Shift+ArrowRight', '4/2'],
      ['s', '2/4'],
      ['2', '2/4?mode=slider'],
      ['1', '2/4'],
      ['p', '3/4'],
    ]) {
      await page.keyboard.press(key);
      await arrives(`/sessions/demo/compare/${view}`);
    }

    await page.keyboard.press('a');
    await page.keyboard.type('first\n');
    await arrives('/sessions/demo/compare/0/4');
    await page.keyboard.press('b');
    await page.keyboard.type('zebra\n');
    await page.locator('.answer .fault').waitFor();
    await page.getByLabel('Iteration B').fill('fog');
    await page.keyboard.press('Enter');
    await sees('Several fit');
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await arrives('/sessions/demo/compare/0/3');
  });

  it('swaps the sides when a reference names the other one', async () => {
    await service.record(
      'sides',
      { prompt: 'a fox', parameters: { steps: 20 } },
      { prompt: 'a fox', parameters: { steps: 30 } },
      { prompt: 'a fox in snow', parameters: { steps: 40 } },
    );
    for (const reference of ['highest steps', 'snow']) {
      await page.goto('/sessions/sides/compare/0/2');
      await page.getByLabel('Iteration A').fill(reference);
      await page.keyboard.press('Enter');
      await arrives('/sessions/sides/compare/2/0');
    }
  });

  it('finds a session by its name, and names both of a pair from two', async () => {
    await service.post('/sessions', { id: 'sea', name: 'Stormy Sea' });
    await service.record('sea', 'waves', 'high waves', 'a gale');
    await page.goto('/sessions/demo/compare/0/1');
    await page.getByLabel('Iteration B').fill('session:"stormy sea" 2');
    await page.keyboard.press('Enter');
    await arrives('/sessions/demo/compare/0/2?sessionId2=sea');
    await page.locator('.caption', { hasText: 'Stormy Sea#2' }).waitFor();
    await page.locator('.caption', { hasText: /Lighthouse.*#0/ }).waitFor();
    const field = page.getByLabel('Iteration B');
    await eventually(async () => (await field.inputValue()) === '#2 session:"Stormy Sea"');
  });

  it('gives up looking for a reference when its field is left', async () => {
    const lookup = /\/resolve\?/;
    await intercept(lookup, () => undefined);
    await page.goto('/sessions/demo/compare/1/2');
    const field = page.getByRole('textbox', { name: 'Iteration A' });
    await field.fill('first');
    await Promise.all([page.waitForRequest(lookup), field.press('Enter')]);
    await Promise.all([
      page.waitForEvent('requestfailed', (request) => lookup.test(request.url())),
      field.press('Escape'),
    ]);
    await eventually(async () => (await field.inputValue()) === '#1');
    expect(await page.locator('.answer').count()).toBe(0);
  });

  it('groups a batch and follows new iterations without a reload', async () => {
    await service.record('live', 'a heron');
    await page.goto('/sessions/live');
    await step(0).waitFor();
    await service.record(
      'live',
      ...[1, 2, 3].map((seed) => ({ prompt: 'a grey heron', parameters: { seed } })),
    );
    await step(1).getByText('batch of 3').waitFor();
    await page.getByRole('region', { name: 'B: iteration 3' }).waitFor();
    expect(await page.locator('.strip [role=option]').count()).toBe(2);
  });
});
