import { defineConfig, type UserConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';

const outDir = '../dist/web';

const page: UserConfig = {
  build: {
    outDir,
    emptyOutDir: true,
    // The Content-Security-Policy allows no data URLs.
    assetsInlineLimit: 0,
    license: { fileName: 'page-licenses.md' },
  },
  server: { proxy: { '/api': { target: 'http://127.0.0.1:3000' } } },
};

/** An MCP host is handed one document, and lets it fetch nothing. */
const mcpApp: UserConfig = {
  plugins: [viteSingleFile()],
  build: {
    outDir,
    emptyOutDir: false,
    license: { fileName: 'compare-app-licenses.md' },
    rollupOptions: {
      input: `${import.meta.dirname}/compare-app.html`,
      onwarn(warning, warn) {
        // Rollup takes some of zod's comments for annotations.
        if (warning.code !== 'INVALID_ANNOTATION') warn(warning);
      },
    },
  },
};

export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  ...(mode === 'mcp-app' ? mcpApp : page),
}));
