import type { Settings } from '../config/settings.js';
import { type Connection, withNamespace } from './connection.js';
import { LocalConnection } from './local-connection.js';
import { RemoteConnection } from './remote-connection.js';

export function connect(settings: Settings): Connection {
  const { serviceUrl, apiKey, namespace } = settings;
  const connection = serviceUrl
    ? new RemoteConnection(serviceUrl, apiKey)
    : new LocalConnection(settings);
  return namespace ? withNamespace(connection, namespace) : connection;
}
