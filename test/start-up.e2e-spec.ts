import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { run } from './support/command.js';
import { newLibrary } from './support/library.js';
import { spawnService, startService } from './support/service.js';

function expectOneSentence({ code, stdout, stderr }, words) {
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^[^\n]+\.\n$/);
  expect(stderr).toContain(words);
}

describe('a start that cannot succeed', () => {
  let library;
  beforeAll(async () => (library = await newLibrary({ demo: true })));
  afterAll(() => library.remove());

  const serve = (env) => run(['serve'], { ...library.env, ...env });

  it.each([
    [{ PORT: 'eighty' }, 'PORT must be'],
    [{ DATABASE_URL: 'mysql://localhost/art' }, 'DATABASE_URL must be'],
    [{ HOST: '0.0.0.0' }, 'PENTIMENTO_API_KEY'],
  ])('names the setting in %j', async (env, words) => {
    expectOneSentence(await serve(env), words);
  });

  it('names a busy port', async () => {
    const squatter = createServer().listen(0, '127.0.0.1');
    await once(squatter, 'listening');
    const { port } = squatter.address();
    expectOneSentence(await serve({ PORT: String(port) }), `Port ${port}`);
    squatter.close();
  });

  it('names an unreachable database, without its password', async () => {
    const hangsUp = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(hangsUp, 'listening');
    const result = await serve({
      DATABASE_URL: `postgres://art:hunter2@127.0.0.1:${hangsUp.address().port}/art`,
    });
    hangsUp.close();
    expectOneSentence(result, 'DATABASE_URL');
    expect(result.stderr).not.toContain('hunter2');
  });

  it('names a data folder that is a file', async () => {
    const file = join(library.dataDir, 'a-file');
    await writeFile(file, '');
    expectOneSentence(await serve({ PENTIMENTO_DATA_DIR: file }), 'PENTIMENTO_DATA_DIR');
  });
});

describe('a library', () => {
  it('starts with the demo, prints a call that works, and lets the demo go for good', async () => {
    const library = await newLibrary();
    const first = await spawnService({ library });
    const example = /curl "(.+)"/.exec(first.output.stdout)[1];
    expect((await (await fetch(example)).json()).data.iteration.prompt).toContain('sailboat');
    const { items } = (await first.get('/sessions/demo/iterations')).data;
    expect(new Set(items.map(({ imageHash }) => imageHash)).size).toBe(12);
    await first.delete('/sessions/demo');
    expect((await first.stop()).code).toBe(0);

    const second = await startService({ library });
    expect((await second.get('/sessions')).data.items).toEqual([]);
    await second.stop();
    await library.remove();
  });

  it("is refused beside another database's images", async () => {
    const library = await newLibrary({ demo: true });
    await (await startService({ library })).stop();
    await writeFile(join(library.dataDir, 'images/library-id'), 'another');
    expectOneSentence(await run(['serve'], library.env), 'belong to another database');
    await library.remove();
  });

  it('that is embedded has one server at a time', async () => {
    const library = await newLibrary({ embedded: true, demo: true });
    const service = await startService({ library });
    expectOneSentence(await run(['serve'], library.env), "Another 'pentimento serve'");
    await service.stop();
    await library.remove();
  });
});
