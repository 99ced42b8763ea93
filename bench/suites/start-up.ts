import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { environment, MAIN } from '../../test/support/command.js';
import { newLibrary } from '../../test/support/library.js';
import { connect } from '../../test/support/mcp.js';
import { median, range, report, timed, timesOf } from '../figures.js';

const BARE_MCP = fileURLToPath(new URL('../baselines/bare-mcp.js', import.meta.url));

export async function measure({ engine, oncePerRun }) {
  const toExit = async (...args) =>
    median(await timesOf(range(11), () => execFileSync(process.execPath, args)));
  report(
    '`pentimento --help`',
    'ms',
    await toExit(MAIN, '--help'),
    ['`node -e 0`', await toExit('-e', '0')],
    { most: 3 },
  );

  const bare = await oncePerRun('bare', () => toToolList(engine, [BARE_MCP]));
  report(
    '`pentimento mcp`, to its tool list',
    'ms',
    await toToolList(engine, [MAIN, 'mcp']),
    ['Bare SDK server', bare],
    { most: 3 },
  );
}

/** Each launch is on a library that no process has open. */
async function toToolList(engine, args) {
  const times = [];
  while (times.length < 3) {
    const library = await newLibrary({ embedded: engine === 'embedded' });
    const transport = new StdioClientTransport({
      command: process.execPath,
      args,
      env: environment(library.env),
    });
    let mcp;
    times.push(await timed(async () => (mcp = await connect(transport))));
    // Waits for the owner that the launch started, so that it can be ended before the next.
    if (args.includes(MAIN)) await mcp.call('list-sessions');
    await mcp.close();
    await library.remove();
  }
  return median(times);
}
