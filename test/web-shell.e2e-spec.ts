import { expect, it } from '@jest/globals';
import { accessibilityFaults, pictureWidth } from './support/browser.js';
import { eventually } from './support/command.js';
import { button, describePage, intercept, page, sees, service, step } from './web.fixture.js';

describePage('every view of the page', () => {
  it('serves its views under a strict policy, and nothing else', async () => {
    const policy = (await page.goto('/')).headers()['content-security-policy'];
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|https?:/);
    for (const path of ['/api/v1/nothing', '/sessions/demo/nothing', '/assets/..%2F..%2Fmain.js']) {
      const response = await fetch(service.url + path);
      expect([response.status, (await response.json()).code]).toEqual([404, 'NOT_FOUND']);
    }
  });

  it('keeps markup in prompts, names and settings as text', async () => {
    const markup = '<img src=x onerror=alert(1)><script>alert(1)</script>';
    await service.post('/sessions', { id: 'markup', name: markup });
    await service.record('markup', 'plain', { prompt: markup, parameters: { [markup]: markup } });
    for (const path of [
      '/',
      '/search?q=onerror',
      '/sessions/markup/iterations/1',
      '/sessions/markup/compare/0/1',
    ]) {
      await page.goto(path);
      await page.getByRole('main').getByText(markup).first().waitFor();
      expect(await page.locator('body script, [onerror]').count()).toBe(0);
    }
  });

  it('says what is wrong, and waits out a busy service', async () => {
    await page.goto('/sessions/demo/compare/0/99');
    await sees('99 is out of bounds');
    const refusals = [429, 503];
    await intercept('**/compare?*', (route) =>
      refusals.length > 0
        ? route.fulfill({ status: refusals.pop(), headers: { 'retry-after': '1' } })
        : route.fallback(),
    );
    await step(1).click();
    await page.getByAltText('Iteration 1').waitFor();
    expect(refusals).toEqual([]);

    await page.goto('/');
    await sees('Lighthouse');
    await intercept(/\/activity/, (route) => route.abort());
    await service.record('wakes-the-feed', 'a fox');
    await sees('Reconnecting');
    await page.unroute(/\/activity/);
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  });

  it('shows the pictures and the timeline that failed to load, once they can', async () => {
    let isAway = true;
    await intercept(/\/iterations(\?|\/\d+\/image)/, (route) =>
      isAway ? route.abort() : route.fallback(),
    );
    await page.goto('/sessions/demo/iterations/2');
    await page.locator('.stage').getByText('does not answer').waitFor();
    await button('Try again').waitFor();
    isAway = false;
    await step(5).waitFor();
    await eventually(async () => (await pictureWidth(page, 'Iteration 2')) === 768);
    expect(await page.getByText('does not answer').count()).toBe(0);
  });

  it('passes axe in both themes, and fits a phone', async () => {
    await service.post('/sessions', { id: 'empty' });
    await service.record(
      'kinds',
      'hd, old, (fog:1.1), red kite',
      { prompt: 'red kite, hd, (fog:1.4), sky', parameters: { seed: 1 } },
      { prompt: 'red kite, hd, (fog:1.4), sky', parameters: { seed: 2 } },
    );
    const views = {
      '/': '.card img',
      '/search?q=fog': '.card img',
      '/sessions/empty': '.drop-target',
      '/sessions/missing': '[role=alert]',
      '/sessions/kinds/compare/0/1': 'ins',
      '/sessions/demo/iterations/2': '.canvas img',
      '/sessions/demo/compare/2/5?mode=slider': '.canvas img',
      '/sessions/demo/compare/2/5?mode=flicker': '.canvas img',
      '/sessions/demo/compare/2/5?mode=heat-map': '.figures',
    };
    // axe needs a page that holds still: nothing loading, and no flicker.
    await page.emulateMedia({ reducedMotion: 'reduce' });
    for (const [path, ready] of Object.entries(views)) {
      await page.goto(path);
      await page.locator(ready).first().waitFor();
      await page.locator('.spinner').first().waitFor({ state: 'detached' });
      for (const [colorScheme, width] of [
        ['light', 1360],
        ['dark', 360],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        expect([path, ...(await accessibilityFaults(page))]).toEqual([path]);
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
      }
    }
  });

  it('remembers a chosen theme', async () => {
    await page.goto('/');
    await button('Switch between light and dark').click();
    await page.reload();
    expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe(
      'dark',
    );
  });
});
