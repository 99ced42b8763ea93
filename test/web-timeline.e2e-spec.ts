import { expect, it } from '@jest/globals';
import { accessibilityFaults } from './support/browser.js';
import { png } from './support/pictures.js';
import { form } from './support/service.js';
import { button, describePage, page, sees, service, step } from './web.fixture.js';

/** Follows the drawn line down from an iteration's dot, and names the picture at the next dot on it. */
const leadsTo = (index) =>
  step(index).evaluate((element) => {
    let row = element.closest('.row');
    const leaving = [...row.querySelectorAll('.graph path:not(.pointer)')].at(-1);
    const { x } = leaving.getPointAtLength(leaving.getTotalLength());
    const isDrawn = (y) =>
      [...row.querySelectorAll('.graph path:not(.pointer)')].some((path) => {
        path.style.strokeDasharray = 'none';
        const isHit = path.isPointInStroke(new DOMPoint(x, y));
        path.style.strokeDasharray = '';
        return isHit;
      });
    if (!isDrawn(71.9)) return 'nothing';
    while ((row = row.nextElementSibling) && isDrawn(1)) {
      const dot = row.querySelector('circle')?.cx.baseVal.value;
      if (Math.abs(dot - x) < 1 || (dot && !isDrawn(36))) return row.querySelector('b').textContent;
    }
    return 'nothing';
  });

describePage("the page's timeline", () => {
  it('branches from the very picture of a batch that was rolled back to', async () => {
    const batch = [1, 2, 3, 4].map((seed) => ({ prompt: 'a grey heron', parameters: { seed } }));
    await service.record('fork', 'a heron', ...batch);
    await page.goto('/sessions/fork');
    await step(1).getByText('batch of 4').waitFor();
    for (const [index, from, added] of [
      [5, 3, { ...batch[0], parameters: { seed: 5 } }],
      [6, 2, 'a grey heron in fog'],
    ]) {
      await service.post('/sessions/fork/rollback', { iterationIndex: from });
      await service.record('fork', added);
      await step(index).waitFor();
      expect(await step(index).textContent()).toContain(`from #${from}`);
      expect(await leadsTo(index)).toBe(`#${from}`);
    }
    await service.delete('/sessions/fork/iterations/3');
    await step(3).waitFor({ state: 'detached' });
    expect([await leadsTo(5), await leadsTo(2)]).toEqual(['#2', '#0']);
  });

  it('corrects the parent of a whole batch', async () => {
    const takes = [1, 2, 3].map((seed) => ({
      prompt: 'ink',
      parameters: { seed },
      parentIndex: 1,
    }));
    await service.record('brood', 'a fox', 'a heron', ...takes);
    await page.goto('/sessions/brood/iterations/2');
    await step(2).getByText('batch of 3').waitFor();
    await button('Correct the parent').click();
    await button('#0 a fox').click();
    await sees('The parent of 3 iterations is #0.');
    const { items } = (await service.get('/sessions/brood/iterations')).data;
    expect(items.map(({ parentIndex }) => parentIndex)).toEqual([null, 0, 0, 0, 0]);
  });

  it('joins no unrelated branches when there are more than lanes, and says where each is from', async () => {
    const branches = [...'abcdefg'].map((prompt, at) => ({ prompt, parentIndex: 6 + at }));
    await service.record('bushy', ...'0123456789xyz', ...branches);
    await service.put('/sessions/bushy/labels/client-pick', { iterationIndex: 19 });
    await page.setViewportSize({ width: 1100, height: 1400 });
    await page.goto('/sessions/bushy');
    await step(14).waitFor();
    expect([await leadsTo(15), await leadsTo(14)]).toEqual(['nothing', 'nothing']);
    const [origin, whole] = await Promise.all(
      [step(19).getByText('from #12'), step(19)].map((each) => each.boundingBox()),
    );
    expect(origin.width).toBeGreaterThan(50);
    expect(origin.x + origin.width).toBeLessThan(whole.x + whole.width);
  });

  it('leads past erased iterations to their ancestor', async () => {
    await service.record('gap', 'one', 'two', 'three', 'four');
    await page.goto('/sessions/gap/iterations/3');
    await step(2).waitFor();
    for (const erased of [2, 1]) {
      await service.delete(`/sessions/gap/iterations/${erased}`);
      await step(erased).waitFor({ state: 'detached' });
      expect(await leadsTo(3)).toBe(`#${erased - 1}`);
    }
    expect(await step(3).getAttribute('title')).toContain('From #0, by way of the erased #2');
  });

  it('shows operations, instructions, verdicts and guessed parents', async () => {
    for (const at of [0, 1, 2]) {
      await service.post('/sessions/story/imports', form({ files: [await png(at), `${at}.png`] }));
    }
    const edit = { prompt: 'make the sky darker', operation: 'edit' };
    await service.record('story', { ...edit, parentIndex: 2 }, { ...edit, parentIndex: 3 });
    await service.patch('/sessions/story/iterations/3', { rating: -1 });
    await service.patch('/sessions/story/iterations/4', { rating: 4, note: 'for the client' });
    await page.goto('/sessions/story/iterations/2');
    await step(2).getByText('from #1?').waitFor();
    expect(await page.getByRole('listbox').getByText('?').count()).toBe(1);
    await sees('a guess, from the order');
    const dashed = (index) =>
      page.locator('.row', { has: step(index) }).locator('[data-guess=true]');
    expect([await dashed(1).count(), await dashed(3).count()]).toEqual([2, 0]);

    const marks = (index) =>
      step(index)
        .getByRole('img')
        .evaluateAll((all) => all.map((each) => each.ariaLabel));
    expect(await marks(3)).toEqual(['Edit', 'Rejected']);
    expect(await marks(4)).toEqual(['Edit', '4 stars', 'Has a note']);
    expect(await page.getByRole('listbox').locator('q').allTextContents()).toEqual([
      edit.prompt,
      edit.prompt,
    ]);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page)).toEqual([]);
    }
  });

  it('reads a session whose pages come short', async () => {
    const parameters = { notes: 'x'.repeat(200_000) };
    await service.record('heavy', ...[...'abcdefgh'].map((prompt) => ({ prompt, parameters })));
    expect((await service.get('/sessions/heavy/iterations')).data.nextCursor).not.toBeNull();
    await page.goto('/sessions/heavy');
    await step(0).waitFor();
    expect(await page.getByRole('option').count()).toBe(8);
  });
});
