import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { askDatabase } from './support/ask-database.js';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  openTab,
  pictureWidth,
} from './support/browser.js';
import { run } from './support/command.js';
import { newLibrary } from './support/library.js';
import { png } from './support/pictures.js';
import { restClient, startService } from './support/service.js';
import { intercept } from './web.fixture.js';

const KEY = 'a-key-that-only-this-test-knows';
const COUNT = 10_000;

describeInBrowser('the page on a large library with a key', () => {
  let library, service, browser;

  async function signIn(path, key) {
    const tab = await openTab(browser, service.url);
    await tab.page.goto(path);
    await tab.page.getByLabel('API key').fill(key);
    await tab.page.keyboard.press('Enter');
    return tab;
  }

  beforeAll(async () => {
    library = await newLibrary({ demo: true });
    // Recording them one by one would take minutes. They share the demo's pictures.
    await askDatabase(
      library,
      `WITH grown AS (
         UPDATE sessions SET iteration_count = ${COUNT}, current_index = ${COUNT - 1} RETURNING key)
       INSERT INTO iterations (session_key, index, prompt, width, height, parameters, timestamp,
                               parent_index, image_hash, image, erased)
       SELECT key, n, 'take ' || n, width, height, parameters, timestamp,
              n - CASE WHEN n % 50 = 0 THEN 7 ELSE 1 END, image_hash, image, false
       FROM grown, generate_series(12, ${COUNT - 1}) n JOIN iterations ON index = n % 6`,
    );
    [service, browser] = await Promise.all([
      startService({ library, env: { PENTIMENTO_API_KEY: KEY } }),
      launchBrowser(),
    ]);
  });
  afterAll(async () => {
    await Promise.all([service?.stop(), browser?.close()]);
    await library?.remove();
  });

  it('asks for the key once, and puts it in no URL', async () => {
    const { page, faults, requests, close } = await signIn(
      '/sessions/demo/compare/9998/9999',
      'wrong',
    );
    await page.getByText('That key was not accepted.').waitFor();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page)).toEqual([]);
    }
    await page.getByLabel('API key').fill(KEY);
    await page.keyboard.press('Enter');
    await page.getByRole('listbox').waitFor();
    await page.reload();
    expect(await pictureWidth(page, 'Iteration 9999')).toBeGreaterThan(0);
    expect(requests.filter((url) => url.includes(KEY))).toEqual([]);

    await page.getByRole('button', { name: 'Forget the key' }).click();
    await page.getByLabel('API key').waitFor();
    await close();
    expect(faults).toEqual([]);
  });

  it('takes and forgets the key in every tab', async () => {
    const { page, close } = await signIn('/sessions/demo/iterations/9999', KEY);
    await page.getByRole('listbox').waitFor();
    const second = await page.context().newPage();
    await second.goto('/');
    await second.getByRole('button', { name: 'Forget the key' }).click();
    await page.getByLabel('API key').waitFor();

    await second.getByLabel('API key').fill(KEY);
    await second.keyboard.press('Enter');
    await page.getByRole('listbox').waitFor();
    await close();
  });

  it("gives nothing that one user left unsaved to the next, and offers neither the server's folders", async () => {
    const keys = [];
    for (const namespace of ['first', 'second']) {
      keys.push((await service.post('/keys', { namespace })).data.key);
      await restClient(service.url, keys.at(-1)).record('logo', `the ${namespace} logo`);
    }
    const { page, close } = await signIn('/sessions/logo/iterations/0', keys[0]);
    const note = page.getByLabel('Note', { exact: true });
    await note.fill('private');
    await intercept('**/api/v1/**', (route) => route.abort(), page);
    await note.press('Enter');
    await page.getByText('Your change is kept').waitFor();
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole('button', { name: 'Forget the key' }).click(),
    ]);
    await page.unrouteAll();
    await page.reload();
    await page.getByLabel('API key').fill(keys[1]);
    await page.keyboard.press('Enter');
    expect(await note.inputValue()).toBe('');

    const refused = page.waitForResponse('**/api/v1/folders');
    await page.goto('/');
    await refused;
    await page.getByRole('button', { name: 'Watch a folder' }).waitFor({ state: 'detached' });
    await close();
    expect((await restClient(service.url, keys[1]).get('/activity')).data.items).toHaveLength(1);
  });

  it('tells the holder of a read-only key why a change is refused', async () => {
    const { stdout } = await run(['keys', 'create', 'viewer', '--read-only'], library.env);
    const { page, close } = await signIn('/sessions/demo/iterations/2', stdout.trim());
    await page.getByRole('button', { name: 'Roll back' }).click();
    expect(await page.locator('.notices [data-failure]').textContent()).toMatch(/read/);
    expect(await pictureWidth(page, 'Iteration 2')).toBeGreaterThan(0);
    await close();
  });

  it('draws only the rows in view, and reads little again after a change', async () => {
    const { page, faults, requests, close } = await signIn('/sessions/demo/compare/0/1', KEY);
    const pagesRead = () => requests.filter((url) => url.includes('/iterations?')).length;
    const step = page.locator('#iteration-1');
    await step.locator('img').waitFor();
    expect(await page.getByRole('option').count()).toBeLessThan(30);
    expect(pagesRead()).toBe(COUNT / 200);

    const place = await step.boundingBox();
    await service.record('demo', { prompt: 'one more', image: await png(1) });
    await page.getByText('10,001 iterations').waitFor();
    await service.put('/sessions/demo/labels/early', { iterationIndex: 1 });
    await step.getByText('early').waitFor();
    expect(await step.boundingBox()).toEqual(place);
    // For each of the two changes, the newest page and the one in view.
    expect(pagesRead()).toBeLessThanOrEqual(COUNT / 200 + 4);

    await page.keyboard.press('Home');
    await page.locator(`#iteration-${COUNT} img`).waitFor();
    expect(await page.getByRole('option').count()).toBeLessThan(30);
    await close();
    expect(faults).toEqual([]);
  });

  it('says how to get pictures into an empty library', async () => {
    await service.delete('/sessions/demo');
    const { page, close } = await signIn('/', KEY);
    expect(await page.locator('.getting-started').textContent()).toMatch(
      /Drop pictures.*pentimento import/,
    );
    await close();
  });
});
