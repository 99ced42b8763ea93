import { Command } from 'commander';
import { KEYS_PATH } from '../../platform/auth/keys/keys-path.js';
import type { CreatedKeyDto, KeyDto } from '../../platform/auth/keys/keys.dto.js';
import type { Page } from '../../platform/http/pagination.js';
import type { Service } from '../service.js';
import { printable } from '../terminal.js';
import { withService } from '../with-service.js';

export const keysCommand = new Command('keys').description(
  'manage the API keys that HTTP callers send',
);
keysCommand
  .command('create')
  .description('make a key and show it once; from the first one on, the port needs a key')
  .argument('[name]', 'who or what it is for')
  .option('--read-only', 'the key may read, but change nothing')
  .option('--namespace <name>', 'the key reaches only this one (default: PENTIMENTO_NAMESPACE)')
  .action(withService(create));
keysCommand
  .command('list')
  .description('list the keys, without their secrets')
  .action(withService(list));
keysCommand
  .command('revoke')
  .description('stop a key from working; the port stays closed even after the last')
  .argument('<id>', "as 'keys list' shows it")
  .action(withService(revoke));
keysCommand
  .command('prune')
  .description('forget the revoked keys; with none left, the port may need no key again')
  .action(withService(prune));

/** Only the key goes to stdout, so that `KEY=$(pentimento keys create)` works. */
async function create(service: Service, name: string | undefined, options: object): Promise<void> {
  const created = await service.call<CreatedKeyDto>('POST', KEYS_PATH, {
    name,
    namespace: service.settings.namespace,
    ...options,
  });
  const held = created.namespace ? ` of the namespace ${created.namespace}` : '';
  console.log(created.key);
  console.error(
    `This is ${accessOf(created)} key ${created.id}${held}, and it is not shown again. HTTP callers must now send a key as 'Authorization: Bearer <key>'.`,
  );
}

async function list(service: Service): Promise<void> {
  const { items } = await service.get<Page<KeyDto>>(KEYS_PATH);
  if (items.length === 0) {
    console.log("There are no keys; 'pentimento keys create' makes one.");
    return;
  }
  const rows = items.map((key) => [
    key.id,
    accessOf(key),
    dayOf(key.createdAt),
    key.revokedAt ? dayOf(key.revokedAt) : '-',
    key.namespace ? `${key.name} (only ${key.namespace})`.trimStart() : key.name,
  ]);
  for (const row of [['ID', 'ACCESS', 'CREATED', 'REVOKED', 'NAME'], ...rows]) {
    console.log(printable(row.map((cell) => cell.padEnd(12)).join('  ')).trimEnd());
  }
}

async function revoke(service: Service, id: string): Promise<void> {
  const revoked = await service.call<KeyDto>('DELETE', `${KEYS_PATH}/${encodeURIComponent(id)}`);
  console.log(`Key ${revoked.id} is revoked.`);
}

async function prune(service: Service): Promise<void> {
  const { items } = await service.call<Page<KeyDto>>('POST', `${KEYS_PATH}/prune`);
  console.log(
    items.length > 0
      ? 'The revoked keys are forgotten.'
      : 'No keys are left, so the port needs one only if HOST or PENTIMENTO_API_KEY says so.',
  );
}

const accessOf = ({ readOnly }: KeyDto): string => (readOnly ? 'read-only' : 'read-write');
const dayOf = (timestamp: string): string => timestamp.slice(0, 10);
