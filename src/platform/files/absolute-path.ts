import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** No shell expands the `~` in a `.env` file, a host's configuration or a model's tool call. */
export function withHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}

/** What a user in this working folder means by a path or a `file:///` URL. */
export function absolutePath(path: string): string {
  return path.startsWith('file:///') ? fileURLToPath(path) : resolve(withHome(path));
}
