import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { environment, MAIN } from './support/command.js';
import { ROOT } from './support/library.js';
import { startService } from './support/service.js';

const PROGRAMS = join(ROOT, 'test/mcp-hosts/node_modules/.bin');
const isLeftOut = !existsSync(PROGRAMS) && !process.env.CI_FULL;
if (isLeftOut) {
  console.warn(
    'The conformance and Inspector tests are left out: `npm ci --prefix test/mcp-hosts`.',
  );
}

/** The rest call tools, prompts and resources that only the suite's own sample server has. */
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'resources-list',
  'completion-complete',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
];

(isLeftOut ? describe.skip : describe)("the protocol's own clients", () => {
  let service;
  beforeAll(async () => {
    service = await startService();
  });
  afterAll(() => service?.stop());

  /** Both write files where they run and in the home folder. */
  async function run(program, ...args) {
    const { dataDir } = service.library;
    const options = { cwd: dataDir, env: environment({ HOME: dataDir }) };
    return (await promisify(execFile)(join(PROGRAMS, program), args, options)).stdout;
  }
  const inspect = async (...args) =>
    JSON.parse(await run('mcp-inspector', '--cli', ...args, '--connect-timeout', '0'));

  it.each(SCENARIOS)('find that the service conforms in %s', async (scenario) => {
    const url = `${service.url}/mcp`;
    const report = await run('conformance', 'server', '--url', url, '--scenario', scenario);
    expect(report).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  });

  it.each([
    ['HTTP', () => [`${service.url}/mcp`]],
    [
      'stdio',
      () => [
        ...[process.execPath, MAIN, 'mcp'],
        ...Object.entries(service.library.env)
          .filter(([, value]) => value)
          .flatMap(([name, value]) => ['-e', `${name}=${value}`]),
      ],
    ],
  ])('call a tool from the Inspector over %s', async (_, target) => {
    const { structuredContent } = await inspect(
      ...target(),
      ...['--method', 'tools/call', '--tool-name', 'resolve-iteration-reference'],
      ...['--tool-arg', 'sessionId=demo', 'reference=first'],
    );
    expect(structuredContent.data).toMatchObject({ resolvedIndex: 0, referenceType: 'keyword' });
  });

  it("pass the Inspector's check of schemas that hosts cannot read", async () => {
    const { tools } = await inspect(`${service.url}/mcp`, '--method', 'tools/list', '--strict');
    expect(tools.map(({ name }) => name)).toContain('compare-iterations');
  });
});
