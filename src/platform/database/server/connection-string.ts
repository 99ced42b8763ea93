import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import { codeOf } from '../../errors/failure.js';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
const CHANNEL_BINDINGS = ['disable', 'prefer', 'require'] as const;
const TLS_PARAMETER = /^ssl(mode|rootcert|cert|key|password)?=/;

type SslMode = (typeof SSL_MODES)[number];

/** The `pg` driver's own spellings, which libpq lacks. */
const DRIVER_MODES: Partial<Record<string, SslMode>> = {
  true: 'verify-full',
  1: 'verify-full',
  false: 'disable',
  0: 'disable',
  'no-verify': 'require',
};

export interface ConnectionPlan {
  /** Without its TLS parameters, to which the driver gives other meanings than libpq does. */
  connectionString: string;
  /** The ways to connect, in the order to try them. `false` is plain text. */
  attempts: (ConnectionOptions | false)[];
  channelBinding: (typeof CHANNEL_BINDINGS)[number];
}

/** Reads a URL's TLS parameters as libpq does, since hosts write their URLs for `psql`. */
export function planConnection(url: string, defaultMode = process.env.PGSSLMODE): ConnectionPlan {
  const [, base = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const parameters = new URLSearchParams(query);
  const others = query.split('&').filter((pair) => pair && !TLS_PARAMETER.test(pair));
  const binding = parameters.get('channel_binding') ?? 'disable';
  return {
    connectionString: others.length > 0 ? `${base}?${others.join('&')}` : base,
    attempts: attemptsFor(modeOf(parameters, defaultMode), parameters),
    channelBinding: oneOf(CHANNEL_BINDINGS, 'channel_binding', binding),
  };
}

function modeOf(parameters: URLSearchParams, defaultMode: string | undefined): SslMode {
  const given = parameters.get('sslmode') ?? parameters.get('ssl') ?? defaultMode;
  if (given) return DRIVER_MODES[given] ?? oneOf(SSL_MODES, 'sslmode', given);
  // Whoever names a certificate does not mean to fall back on plain text.
  if (parameters.has('sslrootcert') || parameters.has('sslcert')) return 'verify-full';
  return parameters.get('sslnegotiation') === 'direct' ? 'verify-full' : 'prefer';
}

function attemptsFor(mode: SslMode, parameters: URLSearchParams): ConnectionPlan['attempts'] {
  if (mode === 'disable') return [false];

  const trustsPublicRoots = parameters.get('sslrootcert') === 'system';
  const ca = trustsPublicRoots ? undefined : fileNamedBy('sslrootcert', parameters);
  // Anyone can get a certificate from a public authority, so its name is always checked.
  const checksName = mode === 'verify-full' || trustsPublicRoots || (mode === 'verify-ca' && !ca);
  const tls: ConnectionOptions = {
    ca,
    cert: fileNamedBy('sslcert', parameters),
    key: fileNamedBy('sslkey', parameters),
    passphrase: parameters.get('sslpassword') ?? undefined,
    rejectUnauthorized: checksName || ca !== undefined,
    ...(!checksName && { checkServerIdentity: () => undefined }),
  };
  if (checksName) return [tls];
  if (mode === 'allow') return [false, tls];
  return mode === 'prefer' ? [tls, false] : [tls];
}

function fileNamedBy(name: string, parameters: URLSearchParams): Buffer | undefined {
  const path = parameters.get(name);
  try {
    return path ? readFileSync(path) : undefined;
  } catch (cause) {
    throw new Error(`its ${name}, ${path}, cannot be read (${codeOf(cause)})`, { cause });
  }
}

function oneOf<Value extends string>(values: readonly Value[], name: string, text: string): Value {
  const value = values.find((known) => known === text);
  if (!value) throw new Error(`its ${name} must be one of ${values.join(', ')}`);
  return value;
}
