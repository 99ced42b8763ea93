import { Command, Option } from 'commander';
import { IMAGE_MODES, type ImageMode } from '../../platform/common/image-mode.js';

export function mcpCommand(): Command {
  const images = new Option(
    '--images <mode>',
    'what compare-iterations sends when a call does not say',
  )
    .choices(IMAGE_MODES)
    .default('full');

  return new Command('mcp')
    .description('speak MCP on stdin and stdout, for Claude, Cursor, VS Code and other hosts')
    .addOption(images)
    .action(async (options: { images: ImageMode }) => {
      const [{ loadSettings }, { connect }, { serveStdio }] = await Promise.all([
        import('../../platform/config/load-settings.js'),
        import('../../platform/client/connect.js'),
        import('../../mcp/stdio/serve-stdio.js'),
      ]);
      const settings = loadSettings();
      await serveStdio(connect(settings), { ...options, fetchHosts: settings.fetchHosts });
      process.exit(0);
    });
}
