import { Command, Option } from 'commander';
import { IMAGE_MODES, type ImageMode } from '../../comparison/image-mode.js';
import { withService } from '../with-service.js';

export const mcpCommand = new Command('mcp')
  .description('speak MCP on stdin and stdout, for Claude, Cursor, VS Code and other hosts')
  .addOption(
    new Option('--images <mode>', 'what compare-iterations sends when a call does not say')
      .choices(IMAGE_MODES)
      .default('full'),
  )
  .action(
    withService(async ({ connection, settings }, options: { images: ImageMode }) => {
      const { serveStdio } = await import('../../mcp/stdio/serve-stdio.js');
      await serveStdio(connection, { ...options, settings });
      process.exit(0);
    }),
  );
