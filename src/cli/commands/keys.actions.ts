import { KEYS_PATH } from '../../platform/auth/keys/keys-path.js';
import type { CreatedKeyDto, CreateKeyBody, KeyDto } from '../../platform/auth/keys/keys.dto.js';
import { callApi } from '../../platform/client/call-api.js';
import { connect } from '../../platform/client/connect.js';
import type { Page } from '../../platform/common/page.js';
import { loadSettings } from '../../platform/config/load-settings.js';
import { printable } from '../terminal.js';

/** Only the key goes to stdout, so that `KEY=$(pentimento keys create)` works. */
export async function createKey(body: Partial<CreateKeyBody>): Promise<void> {
  const created = await call<CreatedKeyDto>('POST', '', body);
  console.log(created.key);
  console.error(
    `This is ${accessOf(created)} key ${created.id}, and it is not shown again. HTTP callers must now send a key as 'Authorization: Bearer <key>'.`,
  );
}

export async function listKeys(): Promise<void> {
  const { items } = await call<Page<KeyDto>>('GET', '');
  if (items.length === 0) {
    console.log("There are no keys; 'pentimento keys create' makes one.");
    return;
  }
  const rows = items.map((key) => [
    key.id,
    accessOf(key),
    dayOf(key.createdAt),
    key.revokedAt ? dayOf(key.revokedAt) : '-',
    key.name,
  ]);
  for (const row of [['ID', 'ACCESS', 'CREATED', 'REVOKED', 'NAME'], ...rows]) {
    console.log(printable(row.map((cell) => cell.padEnd(12)).join('  ')).trimEnd());
  }
}

export async function revokeKey(id: string): Promise<void> {
  const revoked = await call<KeyDto>('DELETE', `/${encodeURIComponent(id)}`);
  console.log(`Key ${revoked.id} is revoked.`);
}

export async function pruneKeys(): Promise<void> {
  const { items } = await call<Page<KeyDto>>('POST', '/prune');
  console.log(
    items.length > 0
      ? 'The revoked keys are forgotten.'
      : 'No keys are left, so the port needs one only if HOST or PENTIMENTO_API_KEY says so.',
  );
}

async function call<Data>(method: string, path: string, body?: object): Promise<Data> {
  const connection = connect(loadSettings());
  try {
    return await callApi<Data>(connection, method, KEYS_PATH + path, body);
  } finally {
    connection.close();
  }
}

const accessOf = ({ readOnly }: KeyDto): string => (readOnly ? 'read-only' : 'read-write');
const dayOf = (timestamp: string): string => timestamp.slice(0, 10);
