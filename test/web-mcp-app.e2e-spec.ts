import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from '@jest/globals';
import { buildSync } from 'esbuild';
import {
  accessibilityFaults,
  describeInBrowser,
  launchBrowser,
  openTab,
  pictureWidth,
} from './support/browser.js';
import { eventually } from './support/command.js';
import { ROOT } from './support/library.js';
import { overHttp } from './support/mcp.js';
import { plain } from './support/pictures.js';
import { startService } from './support/service.js';

const PAIR = { sessionId: 'demo', iterationIndex1: 1, iterationIndex2: 2, images: 'preview' };
const HEAT_MAP = 'Heat map of the pixels that changed from A to B';

describeInBrowser('the MCP App', () => {
  let service, browser, mcp, html, hostScript, tab, calls;

  async function show(
    input,
    { capabilities = { serverTools: {}, openLinks: {} }, alter = (result) => result } = {},
  ) {
    tab = await openTab(browser, service.url);
    calls = [];
    await tab.page.exposeFunction('callTool', (params) => {
      calls.push(params.name);
      return mcp.client.callTool(params);
    });
    await tab.page.addScriptTag({ content: hostScript });
    const result = alter((await mcp.call('compare-iterations', input)).result);
    await tab.page.evaluate((given) => window.host(given), { html, input, result, capabilities });
    const frame = tab.page.frames()[1];
    await frame.locator('main, [role=alert]').waitFor();
    return frame;
  }

  beforeAll(async () => {
    [service, browser] = await Promise.all([startService(), launchBrowser()]);
    mcp = await overHttp(service.url);
    const uri = mcp.tools.find(({ name }) => name === 'compare-iterations')._meta.ui.resourceUri;
    html = (await mcp.client.readResource({ uri })).contents[0].text;
    const entryPoints = [join(ROOT, 'test/support/app-host.js')];
    hostScript = buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text;
  });
  afterEach(async () => {
    await tab.close();
    expect([...tab.faults, ...tab.requests.filter((url) => url.startsWith('http'))]).toEqual([]);
  });
  afterAll(async () => {
    await mcp?.close();
    await Promise.all([service?.stop(), browser?.close()]);
  });

  it("shows a comparison in the host's theme, and asks the host for the heat map", async () => {
    const app = await show(PAIR);
    expect(await app.locator('ins.added').textContent()).toBe('a red sailboat');
    expect(await pictureWidth(app, 'Iteration 2')).toBe(768);
    for (const theme of ['dark', 'light']) {
      await tab.page.evaluate((given) => window.bridge.setHostContext({ theme: given }), theme);
      await app.locator(`html[data-theme=${theme}]`).waitFor();
      expect(await accessibilityFaults(app)).toEqual([]);
    }

    expect(calls).not.toContain('compare-iterations');
    await app.getByRole('button', { name: 'Heat map' }).click();
    expect(await pictureWidth(app, HEAT_MAP)).toBe(768);
    await app.getByRole('button', { name: 'Open in Pentimento' }).click();
    expect(await eventually(() => tab.page.evaluate('window.opened'))).toBe(
      `${service.url}/sessions/demo/compare/1/2`,
    );
  });

  it('fetches large pictures for a result that has none', async () => {
    const image = await plain('teal', 1400, 900).png().toBuffer();
    await service.record('large', { prompt: 'a', image }, 'b');
    const app = await show({
      ...PAIR,
      sessionId: 'large',
      iterationIndex1: 0,
      iterationIndex2: 1,
      images: 'none',
    });
    expect(await pictureWidth(app, 'Iteration 0')).toBe(1400);
    await app.getByText('Recorded without a picture').waitFor();
    expect(calls).toEqual(['preview-iteration']);
  });

  it('makes do with the result when the host calls no tools', async () => {
    const app = await show({ ...PAIR, visual: true }, { capabilities: {} });
    expect(await pictureWidth(app, 'Iteration 1')).toBe(768);
    await app.getByRole('button', { name: 'Heat map' }).click();
    expect(await pictureWidth(app, HEAT_MAP)).toBe(768);
    expect(calls).toEqual([]);
  });

  it('marks the edits of a result that was made lean', async () => {
    const parameters = { notes: 'n'.repeat(80_000) };
    await service.record(
      'lean',
      { prompt: 'a cat', parameters },
      { prompt: 'a cat, <b>ink</b>', parameters },
    );
    const app = await show({ ...PAIR, sessionId: 'lean', iterationIndex1: 0, iterationIndex2: 1 });
    expect(await app.locator('.prompt ins.added').textContent()).toBe('<b>ink</b>');
  });

  it("gives an error's own sentence", async () => {
    const app = await show({ ...PAIR, iterationIndex2: 99 });
    expect(await app.getByRole('alert').textContent()).toContain('99 is out of bounds');
  });

  it('says so when the host has cut the result short', async () => {
    const alter = ({ content: [{ text }] }) => ({
      content: [{ type: 'text', text: text.slice(0, 50) }],
    });
    const app = await show(PAIR, { alter });
    expect(await app.getByRole('alert').textContent()).toContain('no whole result');
  });
});
