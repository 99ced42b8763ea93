import type { Server } from 'node:http';
import type { Socket } from 'node:net';

const POLL_MS = 20;

/** Gives the function that stops a server once its requests in flight are answered. */
export function createDrain(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });

  return async () => {
    // Node would wait for a keep-alive connection that falls idle later, or that sent nothing.
    const reaper = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, POLL_MS);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(reaper);
  };
}
