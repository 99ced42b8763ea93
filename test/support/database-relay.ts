import { once } from 'node:events';
import { connect, createServer } from 'node:net';

function message(type, body) {
  const head = Buffer.from(`${type}....`);
  head.writeInt32BE(4 + body.length, 1);
  return Buffer.concat([head, Buffer.from(body)]);
}

const SHUTTING_DOWN = message(
  'E',
  'SFATAL\0VFATAL\0C57P01\0Mterminating connection due to administrator command\0\0',
);
const READY_FOR_QUERY = message('Z', 'I').subarray(0, -1);
const endsAnswer = (chunk) => chunk.subarray(-6, -1).equals(READY_FOR_QUERY);

/** The last bytes sent to the client, given the answer that the server meant to send. */
export const ENDINGS = {
  'shuts down between two statements': (answer) => Buffer.concat([answer, SHUTTING_DOWN]),
  'shuts down during a statement': () => SHUTTING_DOWN,
  'vanishes during a statement': () => '',
};

/**
 * A TCP proxy for a Postgres server, so that a test can cut the connection at an exact statement.
 */
export async function startRelay(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  const clients = new Set();
  let answersLeft = Infinity;
  let ending;
  const isLost = () => answersLeft <= 0;

  const relay = createServer({ noDelay: true }, (client) => {
    client.on('error', () => undefined);
    if (isLost()) return client.destroy();
    const server = connect(target).on('error', () => undefined);
    server.on('close', () => client.end());
    clients.add(client);
    client.pipe(server);
    client.on('close', () => {
      clients.delete(client);
      server.destroy();
    });
    server.on('data', (chunk) => {
      if (client.writableEnded) return;
      if (!endsAnswer(chunk) || --answersLeft > 0) return client.write(chunk);
      for (const each of clients) each.end(each === client ? ending(chunk) : '');
      clients.clear();
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${relay.address().port}`;

  return {
    url: url.href,
    /** Ends every connection at the server's `answers`th answer from now, and refuses new ones. */
    loseAt(answers, how) {
      [answersLeft, ending] = [answers, how];
    },
    /** Relays again, and says whether the server had been lost. */
    mend() {
      const wasLost = isLost();
      answersLeft = Infinity;
      return wasLost;
    },
    close: () => once(relay.close(), 'close'),
  };
}
