import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { startComfyUi } from './comfyui.fixture.js';
import { launch } from './support/command.js';
import { ROOT } from './support/library.js';
import { overHttp, overStdio } from './support/mcp.js';
import { plain, png, sha256 } from './support/pictures.js';
import { startService } from './support/service.js';

let comfy, service, http, stdio;
beforeAll(async () => {
  comfy = await startComfyUi();
  service = await startService({ env: { PENTIMENTO_COMFYUI_URL: comfy.url } });
  const { env, dataDir } = service.library;
  [http, stdio] = await Promise.all([overHttp(service.url), overStdio(env, { cwd: dataDir })]);
});
afterAll(async () => {
  await Promise.all([http?.close(), stdio?.close()]);
  await service?.stop();
  comfy?.stop();
});

const pair = (sessionId, more = {}) => ({
  sessionId,
  iterationIndex1: 0,
  iterationIndex2: 1,
  ...more,
});
const bytesOf = (base64) => Buffer.from(base64, 'base64');

describe('the tool list', () => {
  it('is the same over stdio, and in the committed file (`npm run generate` updates it)', async () => {
    const committed = await readFile(join(ROOT, 'src/mcp/tool-definitions.json'), 'utf8');
    expect(JSON.parse(committed)).toEqual(http.tools);
    expect(stdio.tools).toEqual(http.tools);
  });

  it('is not announced as one that changes', () => {
    for (const { client } of [http, stdio]) {
      expect(client.getServerCapabilities()).toMatchObject({
        tools: { listChanged: false },
        resources: { listChanged: false },
      });
    }
  });

  it('stays within 16 tools and 22,000 characters', () => {
    expect(http.tools.length).toBeLessThanOrEqual(16);
    expect(JSON.stringify(http.tools).length).toBeLessThanOrEqual(22_000);
  });

  it('uses no schema feature that a host is known to refuse', () => {
    expect(JSON.stringify(http.tools)).not.toMatch(/"\$ref"|"type":\[|"nullable"/);
    for (const { inputSchema } of http.tools) expect(inputSchema).not.toHaveProperty('anyOf');
  });

  it('has an output schema for just the tools that never return pictures', () => {
    const unstructured = http.tools
      .filter(({ outputSchema }) => !outputSchema)
      .map(({ name }) => name);
    expect(unstructured.sort()).toEqual([
      'compare-iterations',
      'compare-many',
      'list-iterations',
      'preview-iteration',
      'rerun-iteration',
      'save-iteration',
      'undo-action',
    ]);
  });

  it('tells hosts which tools write, overwrite, can be repeated and reach the network', () => {
    const toolsWith = (hint, value) =>
      http.tools
        .filter(({ annotations }) => annotations[hint] === value)
        .map(({ name }) => name.split('-')[0])
        .sort()
        .join(' ');
    expect(toolsWith('readOnlyHint', false)).toBe(
      'annotate import label record rerun rollback save undo',
    );
    expect(toolsWith('destructiveHint', true)).toBe('annotate import label undo');
    expect(toolsWith('destructiveHint', false)).toBe('record rerun rollback save');
    expect(toolsWith('idempotentHint', true)).toBe('import');
    expect(toolsWith('openWorldHint', true)).toBe('record');
  });
});

describe('calls', () => {
  it('record from a path relative to the stdio client, then list and preview', async () => {
    const image = await png('path', 1000, 500);
    await writeFile(join(service.library.dataDir, 'my picture.png'), image);
    const { result, body } = await stdio.call('record-iteration', {
      sessionId: 'agent',
      prompt: 'p',
      imagePath: 'my picture.png',
    });
    expect(body.data).toMatchObject({
      imageHash: sha256(image),
      sessionCreated: true,
      source: { fileName: 'my picture.png' },
    });
    expect(result.structuredContent).toEqual(body);

    expect((await http.call('list-sessions')).data.items[0].id).toBe('agent');
    expect((await http.call('list-iterations', { sessionId: 'agent' })).data.items).toHaveLength(1);
    const { images } = await http.call('preview-iteration', {
      sessionId: 'agent',
      iterationIndex: 0,
      maxSize: 100,
    });
    expect(await sharp(bytesOf(images[0].data)).metadata()).toMatchObject({
      width: 100,
      height: 50,
    });
  });

  it.each([
    ['missing.png', 'no such file'],
    ['.', 'it is a folder'],
  ])('say why %s cannot be read', async (imagePath, reason) => {
    expect(
      (await stdio.call('record-iteration', { sessionId: 'agent', imagePath })).body.error,
    ).toContain(reason);
  });

  it('take numbers and objects as strings, as some hosts send them', async () => {
    const { data } = await stdio.call('record-iteration', {
      sessionId: 'strings',
      prompt: '42',
      dimensions: '{"width": "8", "height": 4}',
      parameters: '{"seed": 18446744073709551615}',
      parentIndex: null,
    });
    expect(data).toMatchObject({
      prompt: '42',
      dimensions: { width: 8, height: 4 },
      parameters: { seed: '18446744073709551615' },
    });
  });

  it('to an unknown tool are a protocol error', async () => {
    for (const mcp of [http, stdio])
      await expect(mcp.call('paint')).rejects.toMatchObject({ code: -32602 });
  });

  it('piped in are answered before the process exits, with only protocol on stdout', async () => {
    const { child, ended } = launch(['mcp'], service.library.env);
    const call = { jsonrpc: '2.0', id: 7, method: 'tools/call', params: { name: 'list-sessions' } };
    child.stdin.end(`not json\n${JSON.stringify(call)}\n`);
    const { code, stdout } = await ended;
    expect(code).toBe(0);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ id: 7, result: { structuredContent: { status: 'success' } } }]);
  });
});

describe('the images of a comparison', () => {
  let originals;
  beforeAll(async () => {
    originals = await Promise.all([png(1, 1024, 1024), png(2, 1024, 1024)]);
    await service.record('big', ...originals.map((image) => ({ image })));
  });

  it('are the originals by default, followed by labelled pictures of up to 768 px', async () => {
    const { data, result, images } = await stdio.call('compare-iterations', pair('big'));
    expect(sha256(bytesOf(data.iteration2.image))).toBe(sha256(originals[1]));
    expect(result.content.map(({ type }) => type)).toEqual([
      'text',
      'text',
      'image',
      'text',
      'image',
    ]);
    expect(result.structuredContent).toBeUndefined();
    expect((await sharp(bytesOf(images[0].data)).metadata()).width).toBeLessThanOrEqual(768);
  });

  it('fall back to previews, with a warning, rather than pass 9 MB', async () => {
    await service.record(
      'huge',
      { image: await png(3, 1100, 1100) },
      { image: await png(4, 1100, 1100) },
    );
    const { data } = await stdio.call('compare-iterations', pair('huge'));
    expect(data.iteration1.imageIsPreview).toBe(true);
    expect(data.differences.warnings.join()).toContain('9 MB');
  });

  it('fit a chat as previews, with the heat map too', async () => {
    const { data, result, images } = await http.call(
      'compare-iterations',
      pair('big', { images: 'preview', visual: true }),
    );
    expect(bytesOf(data.iteration1.image).length).toBeLessThan(3000);
    expect(images).toHaveLength(3);
    expect(JSON.stringify(result).length).toBeLessThan(140_000);
  });

  it('are the originals as previews too, when those are under 3 KB', async () => {
    const image = await plain('teal').png().toBuffer();
    await service.record('small', { image }, { image });
    const { data } = await http.call('compare-iterations', pair('small', { images: 'preview' }));
    expect(data.iteration1).toMatchObject({
      image: image.toString('base64'),
      imageIsPreview: false,
    });
  });

  it("make room in a chat by dropping our additions, never the contract's fields", async () => {
    const prompts = ['a', 'b'].map((letter) =>
      Array.from({ length: 1200 }, (_, n) => `${letter}${n},`).join(' '),
    );
    await service.record(
      'wordy',
      ...prompts.map((prompt, side) => ({ prompt, image: originals[side] })),
    );
    const { data, result, images } = await http.call(
      'compare-iterations',
      pair('wordy', { images: 'preview' }),
    );
    expect([data.iteration1.prompt, data.iteration2.prompt]).toEqual(prompts);
    expect(data.differences).not.toHaveProperty('promptDetail');
    expect(images).toHaveLength(2);
    expect(JSON.stringify(result).length).toBeLessThan(140_000);
  });

  it('are left out with none', async () => {
    const { data, result } = await http.call('compare-iterations', pair('big', { images: 'none' }));
    expect([data.iteration1.image, result.content.length]).toEqual(['', 1]);
  });

  it.each([
    ['stdio', () => overStdio(service.library.env, { args: ['--images', 'preview'] })],
    ['HTTP', () => overHttp(service.url, { query: '?images=preview' })],
  ])('take their default from the %s connection, which a call can override', async (_, open) => {
    const mcp = await open();
    const isPreview = async (more) =>
      (await mcp.call('compare-iterations', pair('demo', more))).data.iteration1.imageIsPreview;
    expect([await isPreview(), await isPreview({ images: 'full' })]).toEqual([true, false]);
    await mcp.close();
  });
});
