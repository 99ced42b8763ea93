import type { CreatedKeyDto, KeyDto } from '../../platform/auth/keys/keys.dto.js';
import type { Page } from '../../platform/http/pagination.js';
import { command } from '../command.js';
import { printable } from '../terminal.js';

const create = command(
  'create',
  'make a key and show it once; from the first one on, the port needs a key',
)
  .argument('[name]', 'who or what it is for')
  .option('--read-only', 'the key may read, but change nothing')
  .option('--namespace <name>', 'the key reaches only this one (default: PENTIMENTO_NAMESPACE)')
  .runs(async (service, name: string | undefined, options: object) => {
    const body = { name, namespace: service.settings.namespace, ...options };
    const created = await service.call<CreatedKeyDto>('POST', '/keys', body);
    const held = created.namespace ? ` of the namespace ${created.namespace}` : '';
    // Only the key goes to stdout, so that `KEY=$(pentimento keys create)` works.
    console.log(created.key);
    console.error(
      `This is ${accessOf(created)} key ${created.id}${held}, and it is not shown again. HTTP callers must now send a key as 'Authorization: Bearer <key>'.`,
    );
  });

const list = command('list', 'list the keys, without their secrets').runs(async (service) => {
  const { items } = await service.get<Page<KeyDto>>('/keys');
  const rows = items.map((key) => [
    key.id,
    accessOf(key),
    dayOf(key.createdAt),
    key.revokedAt ? dayOf(key.revokedAt) : '-',
    key.namespace ? `${key.name} (only ${key.namespace})`.trimStart() : key.name,
  ]);
  const table = [['ID', 'ACCESS', 'CREATED', 'REVOKED', 'NAME'], ...rows]
    .map((row) => printable(row.map((cell) => cell.padEnd(12)).join('  ')).trimEnd())
    .join('\n');
  console.log(items.length > 0 ? table : "There are no keys; 'pentimento keys create' makes one.");
});

const revoke = command(
  'revoke',
  'stop a key from working; the port stays closed even after the last',
)
  .argument('<id>', "as 'keys list' shows it")
  .runs(async (service, id: string) => {
    const revoked = await service.call<KeyDto>('DELETE', `/keys/${encodeURIComponent(id)}`);
    console.log(`Key ${revoked.id} is revoked.`);
  });

const prune = command(
  'prune',
  'forget the revoked keys; with none left, the port may need no key again',
).runs(async (service) => {
  const { items } = await service.call<Page<KeyDto>>('POST', '/keys/prune');
  console.log(
    items.length > 0
      ? 'The revoked keys are forgotten.'
      : 'No keys are left, so the port needs one only if HOST or PENTIMENTO_API_KEY says so.',
  );
});

export const keysCommand = command('keys', 'manage the API keys that HTTP callers send');
for (const each of [create, list, revoke, prune]) keysCommand.addCommand(each);

const accessOf = ({ readOnly }: KeyDto): string => (readOnly ? 'read-only' : 'read-write');
const dayOf = (timestamp: string): string => timestamp.slice(0, 10);
