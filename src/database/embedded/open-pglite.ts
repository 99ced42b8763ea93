import fs from 'node:fs';
import { type Extension, PGlite } from '@electric-sql/pglite';

/** The parts of Emscripten's Node file system that `fsync` needs. */
interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

/**
 * PGlite's file system ignores `fsync`. This gives it one, before Postgres starts so that crash
 * recovery has it too. It leans on internals, so an end-to-end test counts the calls.
 */
const realFsync: Extension = {
  name: 'real-fsync',
  setup(_pglite, options: { preRun?: unknown[] }) {
    const install = ({ NODEFS: files }: { NODEFS: NodeFileSystem }): void => {
      files.stream_ops.fsync = ({ nfd, node }) => {
        files.tryFSOperation(() => {
          if (nfd === undefined) syncFolder(files.realPath(node));
          else fs.fsyncSync(nfd);
        });
        return 0;
      };
    };
    return Promise.resolve({
      emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), install] },
    });
  },
};

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(folder);
  } finally {
    fs.closeSync(folder);
  }
}

/** How PGlite's Postgres leaves its main loop after an ordinary error, to be entered again. */
const ORDINARY_ERROR = 100;

/**
 * PGlite swallows a panic or a fatal error, and then spins or answers from broken memory. This ends
 * the thread instead, so that a new one recovers from the log as Postgres would.
 */
function stopOnPanic(pglite: PGlite): PGlite {
  const { Module: postgres } = pglite;
  const step = postgres._PostgresMainLoopOnce;
  postgres._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (thrown) {
      if ((thrown as { status?: number }).status !== ORDINARY_ERROR) process.exit(1);
      throw thrown;
    }
  };
  return pglite;
}

const DURABLE = ['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'];
/** The system caches the files anyway, and memory that WebAssembly has taken is never given back. */
const SMALL = ['-c', 'shared_buffers=32MB'];
const FSYNC_OFF = '-F';

export function openPglite(folder: string): Promise<PGlite> {
  return PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((flag) => flag !== FSYNC_OFF),
      ...DURABLE,
      ...SMALL,
    ],
    extensions: { realFsync },
  }).then(stopOnPanic);
}
