import { mkdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from '@jest/globals';
import {
  accessibilityFaults,
  describeInBrowser,
  dropFiles,
  launchBrowser,
  openTab,
  pictureWidth,
} from './support/browser.js';
import { eventually } from './support/command.js';
import { plain, png } from './support/pictures.js';
import { startService } from './support/service.js';

describeInBrowser('the page', () => {
  let service, browser, tab, page;
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const step = (index) => page.locator(`#iteration-${index}`);
  const arrives = (path) => page.waitForURL(service.url + path);
  const sees = (text) => page.getByText(text).first().waitFor();

  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
  });
  beforeEach(async () => {
    tab = await openTab(browser, service.url, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    page = tab.page;
  });
  afterEach(async () => {
    await tab.close();
    expect(tab.faults).toEqual([]);
  });
  afterAll(() => Promise.all([service?.stop(), browser?.close()]));

  it('serves its views under a strict policy, and nothing else', async () => {
    const policy = (await page.goto('/')).headers()['content-security-policy'];
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|https?:/);
    for (const path of ['/api/v1/nothing', '/sessions/demo/nothing', '/assets/..%2F..%2Fmain.js']) {
      const response = await fetch(service.url + path);
      expect([response.status, (await response.json()).code]).toEqual([404, 'NOT_FOUND']);
    }
  });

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

  it("shows a reply's viewUrl with only what changed", async () => {
    const pair = { iterationIndex1: 3, iterationIndex2: 4, images: 'none' };
    await page.goto((await service.get('/sessions/demo/compare', pair)).data.viewUrl);
    expect(await page.locator('ins.reweighted').textContent()).toBe('(fog:1.3)');
    expect(await page.locator('.changed tbody tr').allTextContents()).toEqual(['cfgScale79']);
    await eventually(async () => (await pictureWidth(page, 'Iteration 4')) === 768);
  });

  it('zooms and pans both pictures together, in every mode', async () => {
    await page.goto('/sessions/demo/compare/1/2');
    await page.getByAltText('Iteration 2').waitFor();
    await page.getByAltText('Iteration 1').dblclick();
    await sees('3.0×');
    const transforms = () =>
      page
        .locator('.canvas')
        .evaluateAll((all) => all.map((each) => getComputedStyle(each).transform));
    const [centred] = await transforms();
    await page.mouse.down();
    await page.mouse.move(500, 200, { steps: 2 });
    await page.mouse.up();
    const [first, second] = await transforms();
    expect(first).not.toBe(centred);
    expect(second).toBe(first);

    await button('Slider').click();
    await page.getByRole('slider').press('End');
    expect(await page.getByRole('slider').getAttribute('aria-valuenow')).toBe('100');
    await arrives('/sessions/demo/compare/1/2?mode=slider');
    await button('Flicker').click();
    await page.getByAltText('Iteration 2').waitFor();
    await page.getByAltText('Iteration 2').waitFor({ state: 'hidden' });
    await button('Heat map').click();
    await sees('3.0×');
    await page.reload();
    await sees('of pixels changed');
    expect(await pictureWidth(page, 'Heat map of the pixels that changed from A to B')).toBe(768);
  });

  it('shows pictures at their actual size, and with the panels hidden', async () => {
    await service.record('tiny', {
      prompt: 'a dot',
      image: await plain('teal', 40, 40).png().toBuffer(),
    });
    const drawnWidth = (name) =>
      page.getByAltText(name).evaluate((image) => {
        const { width, height } = image.getBoundingClientRect();
        return Math.round(Math.min(width, (height * image.naturalWidth) / image.naturalHeight));
      });
    for (const [path, name, width] of [
      ['/sessions/tiny', 'Iteration 0', 40],
      ['/sessions/demo/compare/2/5', 'Iteration 5', 960],
    ]) {
      await page.goto(path);
      await eventually(async () => (await pictureWidth(page, name)) === width);
      await button('1:1').click();
      await eventually(async () => Math.abs((await drawnWidth(name)) - width) <= 2);
    }

    // The arrows move through the timeline, which loads apart from the pictures.
    await step(4).waitFor();
    await page.keyboard.press('f');
    await page.locator('.inspector').waitFor({ state: 'hidden' });
    expect((await page.locator('.stage').boundingBox()).width).toBe(1360);
    await page.keyboard.press('ArrowDown');
    await arrives('/sessions/demo/compare/2/4');
    await page.keyboard.press('Escape');
    await page.locator('.inspector').waitFor();
  });

  it('keeps a change in a long prompt, and the settings below it, in view', async () => {
    const long = Array.from({ length: 300 }, (_, at) => `word${at}`).join(' ');
    await service.record(
      'long',
      { prompt: `${long}, dawn`, parameters: { negativePrompt: 'blurry', notes: long, steps: 20 } },
      { prompt: `${long}, dusk`, parameters: { negativePrompt: 'grainy', notes: '', steps: 30 } },
    );
    await page.goto('/sessions/long');
    const details = page.getByRole('region', { name: 'Details' });
    await button('Show the rest').waitFor();
    expect(await details.locator('ins').allTextContents()).toEqual(['dusk', 'grainy']);
    expect((await details.getByText('steps').boundingBox()).y).toBeLessThan(860);
    expect(await accessibilityFaults(page)).toEqual([]);
    await button('unchanged text').click();
    expect(await details.locator('.prompt').first().textContent()).toContain(long);
  });

  it("breaks a setting's name only between its words", async () => {
    const names = ['CLIPTextEncodeSDXLRefiner', 'return_with_leftover_noise'];
    const parameters = Object.fromEntries(names.map((name) => [name, 1]));
    await service.record('names', 'a wren', { prompt: 'a wren', parameters });
    const linesOf = (cell) => {
      const lines = {};
      for (const text of cell.childNodes) {
        for (let at = 0; at < text.length; at++) {
          const letter = new Range();
          letter.setStart(text, at);
          letter.setEnd(text, at + 1);
          const top = Math.round(letter.getBoundingClientRect().top);
          lines[top] = (lines[top] ?? '') + text.data[at];
        }
      }
      return Object.values(lines).join(' ');
    };
    for (const view of ['compare/0/1', 'iterations/1']) {
      await page.goto(`/sessions/names/${view}`);
      const shown = (name) => page.locator('th', { hasText: name }).evaluate(linesOf);
      expect(await shown(names[0])).toMatch(/^CLIP ?Text ?Encode ?SDXL ?Refiner$/);
      expect(await shown(names[1])).toMatch(/^return_ ?with_ ?leftover_ ?noise$/);
    }
  });

  it('renames and deletes a session', async () => {
    await service.record('draft', 'a sketch');
    await page.goto('/sessions/draft');
    await button('Rename or delete the session').click();
    await page.getByLabel('Name', { exact: true }).fill('Poster');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Poster' }).waitFor();

    await button('Rename or delete the session').click();
    await button('Delete…').click();
    await button('Delete for good').click();
    await arrives('/');
    expect((await service.get('/sessions/draft')).status).toBe(404);
  });

  it('picks A and B by click, by key and by reference', async () => {
    await page.goto('/sessions/demo/compare/1/2');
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

  it('gives up looking for a reference when its field is left', async () => {
    const lookup = /\/resolve\?/;
    await page.route(lookup, () => undefined);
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

  it('labels, rolls back, copies, downloads and erases', async () => {
    const image = await png('kept');
    await service.record(
      'v1.2.html',
      { prompt: 'a fox', image, parameters: { seed: 7 } },
      'a red fox',
    );
    await page.goto('/sessions/v1.2.html/compare/0/1');
    const card = page.getByRole('region', { name: 'A: iteration 0' });
    await card.getByLabel('Add a label').fill('Client pick');
    await page.keyboard.press('Enter');
    await step(0).getByText('client-pick').waitFor();
    await button('Remove the label client-pick').click();
    await step(0).getByText('client-pick').waitFor({ state: 'detached' });
    await button('Roll back', card).click();
    await step(0).getByText('current').waitFor();

    await button('Copy the prompt and settings', card).click();
    const copied = await eventually(() => page.evaluate('navigator.clipboard.readText()'));
    expect(JSON.parse(copied)).toMatchObject({ prompt: 'a fox', parameters: { seed: 7 } });
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button('Download the original', card).click(),
    ]);
    expect(await readFile(await download.path())).toEqual(image);

    await button('Erase', card).click();
    await button('Erase for good').click();
    await step(0).waitFor({ state: 'detached' });
    expect((await service.get('/sessions/v1.2.html/iterations/0')).status).toBe(410);
    await page.getByRole('heading', { name: 'Timeline 1 iteration', exact: true }).waitFor();
  });

  it("leaves the user's next copy alone when the browser has refused one", async () => {
    await page.addInitScript(() => {
      Object.defineProperty(window, 'isSecureContext', { value: false });
      document.execCommand = () => false;
    });
    await page.goto('/sessions/demo/iterations/0');
    await button('Copy the prompt').click();
    await sees('did not allow copying');
    const isLeftAlone = await page.evaluate(
      "document.dispatchEvent(new ClipboardEvent('copy', { cancelable: true }))",
    );
    expect(isLeftAlone).toBe(true);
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

  it('imports a folder oldest first, with sidecars, and reports each file', async () => {
    const folder = join(service.library.dataDir, 'Summer café');
    await mkdir(folder);
    for (let at = 0; at < 30; at++) {
      await writeFile(join(folder, `${at}.png`), await png(at));
      await writeFile(join(folder, `${at}.txt`), `take ${at}`);
      await utimes(join(folder, `${at}.png`), 2e9 - 5e8 - at, 2e9 - 5e8 - at);
    }
    await writeFile(join(folder, 'broken.png'), 'no picture');
    await writeFile(join(folder, '._0.png'), 'left by macOS');
    await page.goto('/');
    await button('Import').click();
    await page.getByLabel('Choose a folder').setInputFiles(folder);
    await button('Start import').click();
    await sees('30 imported, 0 duplicate, 1 failed');
    expect(await page.getByRole('listitem').first().textContent()).toMatch(/broken\.png.*failed/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole('link', { name: 'Open the session' }).click();
    await arrives('/sessions/Summer-cafe');
    const { items } = (await service.get('/sessions/Summer-cafe/iterations')).data;
    expect(items.map(({ prompt }) => prompt)).toEqual(items.map((_, at) => `take ${29 - at}`));
    expect(Date.parse(items[29].timestamp)).toBe(1.5e12);

    await dropFiles(page, [folder]);
    await button('Start import').click();
    await sees('0 imported, 30 duplicate, 1 failed');

    await writeFile(join(folder, 'late.png'), await png('late'));
    await dropFiles(page, [folder]);
    await button('Import the new files').click();
    await button('Start import').click();
    await sees('1 imported, 30 duplicate, 1 failed');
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
    await page.goto('/sessions/demo/compare/0/9');
    await sees('9 is out of bounds');
    const refusals = [429, 503];
    await page.route('**/compare?*', (route) =>
      refusals.length > 0
        ? route.fulfill({ status: refusals.pop(), headers: { 'retry-after': '1' } })
        : route.fallback(),
    );
    await step(1).click();
    await page.getByAltText('Iteration 1').waitFor();
    expect(refusals).toEqual([]);

    await page.context().setOffline(true);
    await sees('Reconnecting');
    await page.context().setOffline(false);
    await page.getByText('Reconnecting').waitFor({ state: 'detached' });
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
