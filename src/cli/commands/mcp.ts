import { IMAGE_MODES, type ImageMode } from '../../comparison/image-mode.js';
import { command } from '../command.js';

export const mcpCommand = command(
  'mcp',
  'speak MCP on stdin and stdout, for Claude, Cursor, VS Code and other hosts',
)
  .choice(
    '--images <mode>',
    'what compare-iterations sends when a call does not say',
    IMAGE_MODES,
    'full',
  )
  .runs(async ({ connection, settings }, options: { images: ImageMode }) => {
    const { serveStdio } = await import('../../mcp/stdio/serve-stdio.js');
    await serveStdio(connection, { ...options, settings });
    process.exit(0);
  });
