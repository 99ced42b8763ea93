import fs from 'node:fs';
import { join } from 'node:path';
import { type Extension, PGlite } from '@electric-sql/pglite';
import { renameWithRetrySync } from '../../files/durable-file.js';

interface FileNode {
  name: string;
  isFolder: boolean;
}

/** The parts of Emscripten's Node file system that are replaced or used here. */
interface NodeFileSystem {
  node_ops: { rename: (node: FileNode, folder: FileNode, name: string) => void };
  stream_ops: { fsync?: (stream: { nfd: number; node: FileNode }) => number };
  realPath(node: FileNode): string;
  tryFSOperation(operation: () => void): void;
}

function makeDurable({ NODEFS: files }: { NODEFS: NodeFileSystem }): void {
  files.stream_ops.fsync = ({ nfd, node }) => {
    // Windows refuses to sync a folder, and journals its entries by itself.
    if (node.isFolder && process.platform === 'win32') return 0;
    files.tryFSOperation(() => {
      fs.fsyncSync(nfd);
    });
    return 0;
  };
  // Every checkpoint renames a file, and Postgres panics if that is refused.
  files.node_ops.rename = (node, folder, name) => {
    files.tryFSOperation(() => {
      renameWithRetrySync(files.realPath(node), join(files.realPath(folder), name));
    });
    node.name = name;
  };
}

/**
 * PGlite's file system ignores `fsync`. This gives it one, before Postgres starts so that crash
 * recovery has it too. It leans on internals, so an end-to-end test counts the calls.
 */
const durableFiles: Extension = {
  name: 'durable-files',
  setup: (_pglite, options: { preRun?: unknown[] }) =>
    Promise.resolve({
      emscriptenOpts: { ...options, preRun: [...(options.preRun ?? []), makeDurable] },
    }),
};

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
const SMALL_CACHE = ['-c', 'shared_buffers=32MB'];
/** ANALYZE then reads 1,500 rows. With the usual 30,000 it keeps everyone waiting for a second. */
const SMALL_SAMPLES = ['-c', 'default_statistics_target=5'];
const FSYNC_OFF = '-F';
const FAILURE_LINE = /\b(?:ERROR|FATAL|PANIC): +(.+)/;

export async function openPglite(folder: string): Promise<PGlite> {
  // PGlite's own error says only that it failed. The cause is in Postgres's log.
  let failure: string | undefined;
  try {
    const pglite = await PGlite.create(folder, {
      startParams: [
        ...PGlite.defaultStartParams.filter((flag) => flag !== FSYNC_OFF),
        ...DURABLE,
        ...SMALL_CACHE,
        ...SMALL_SAMPLES,
      ],
      extensions: { durableFiles },
      onStderr: (line) => {
        failure ??= FAILURE_LINE.exec(line)?.[1];
        return false;
      },
    });
    return stopOnPanic(pglite);
  } catch (cause) {
    throw failure === undefined ? cause : new Error(failure, { cause });
  }
}
