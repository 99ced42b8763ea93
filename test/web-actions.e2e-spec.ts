import { mkdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { accessibilityFaults, dropFiles } from './support/browser.js';
import { eventually } from './support/command.js';
import { png } from './support/pictures.js';
import { arrives, button, describePage, page, sees, service, step } from './web.fixture.js';

describePage("the page's actions", () => {
  it('renames and deletes a session, and brings it back', async () => {
    await service.record('draft', 'a sketch');
    await page.goto('/sessions/draft');
    await button('Rename or delete the session').click();
    await page.getByLabel('Name', { exact: true }).fill('Poster');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Poster' }).waitFor();

    await button('Rename or delete the session').click();
    await button('Delete').click();
    await arrives('/');
    expect((await service.get('/sessions/draft')).status).toBe(404);
    await page.keyboard.press('Control+z');
    await page.getByRole('link', { name: /^Poster/ }).waitFor();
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
});
