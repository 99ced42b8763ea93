import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, isAbsolute } from 'node:path';
import envPaths from 'env-paths';
import { invalid } from '../errors/pentimento.error.js';
import { absolutePath, withHome } from '../files/absolute-path.js';
import { NAMESPACE } from '../namespaces/namespace.js';
import {
  DEFAULT_MODEL,
  LOG_LEVELS,
  type LogLevel,
  type S3Settings,
  type Settings,
} from './settings.js';

export type Environment = Record<string, string | undefined>;

/** What a setting must be, and its reading: `undefined` for text that is not such a thing. */
interface SettingType<Value> {
  expected: string;
  read(text: string): Value | undefined;
}

export function parseSettings(environment: Environment, { serving = false } = {}): Settings {
  function setting<Value>(name: string, kind: SettingType<Value>): Value | undefined {
    const text = environment[name]?.trim();
    if (!text) return undefined;
    const value = kind.read(text);
    // The text is not repeated, as it may hold a password.
    if (value === undefined) throw invalid(`${name} must be ${kind.expected}.`);
    return value;
  }

  function s3(): S3Settings | undefined {
    const bucket = setting('PENTIMENTO_S3_BUCKET', BUCKET);
    const endpoint = setting('PENTIMENTO_S3_ENDPOINT', HTTP_URL);
    if (bucket === undefined) {
      if (endpoint === undefined) return undefined;
      throw invalid('PENTIMENTO_S3_ENDPOINT needs PENTIMENTO_S3_BUCKET.');
    }
    // Read here as well as by the SDK, which does not see a `.env` file.
    const accessKeyId = setting('AWS_ACCESS_KEY_ID', TOKEN);
    const secretAccessKey = setting('AWS_SECRET_ACCESS_KEY', TOKEN);
    const sessionToken = setting('AWS_SESSION_TOKEN', TOKEN);
    const credentials =
      accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
    return { bucket, endpoint, region: setting('AWS_REGION', TOKEN), credentials };
  }

  const databaseUrl = setting('DATABASE_URL', POSTGRES_URL);
  const folders = envPaths('pentimento', { suffix: '' });
  const model = setting('PENTIMENTO_MODEL', MODEL) ?? DEFAULT_MODEL;
  return {
    serving,
    host: setting('HOST', HOST) ?? '127.0.0.1',
    port: setting('PORT', PORT) ?? 3000,
    databaseUrl,
    dataDir: setting('PENTIMENTO_DATA_DIR', FOLDER) ?? folders.data,
    cacheDir: setting('PENTIMENTO_CACHE_DIR', FOLDER) ?? folders.cache,
    model: model.toLowerCase() === 'none' ? undefined : model,
    modelHub: setting('HF_ENDPOINT', HTTP_URL) ?? 'https://huggingface.co',
    apiKey: setting('PENTIMENTO_API_KEY', TOKEN),
    authDisabled: setting('PENTIMENTO_AUTH', NONE) ?? false,
    requestsPerMinute: setting('PENTIMENTO_RATE_LIMIT', RATE) ?? 12_000,
    failuresPerMinute: setting('PENTIMENTO_FAILED_AUTH_LIMIT', RATE) ?? 30,
    trustedProxies: setting('PENTIMENTO_TRUSTED_PROXIES', NETWORKS) ?? [],
    logLevel: setting('PENTIMENTO_LOG_LEVEL', LOG_LEVEL) ?? 'info',
    publicUrl: setting('PENTIMENTO_PUBLIC_URL', HTTP_URL),
    serviceUrl: setting('PENTIMENTO_URL', HTTP_URL),
    namespace: setting('PENTIMENTO_NAMESPACE', NAMESPACE_NAME),
    corsOrigins: setting('PENTIMENTO_CORS_ORIGINS', ORIGINS) ?? [],
    demo: setting('PENTIMENTO_DEMO', FLAG) ?? databaseUrl === undefined,
    trashDays: setting('PENTIMENTO_TRASH_DAYS', DAYS) ?? 30,
    importRoots: setting('PENTIMENTO_IMPORT_ROOTS', ABSOLUTE_FOLDERS) ?? [],
    fetchHosts: setting('PENTIMENTO_FETCH_HOSTS', HOSTS) ?? [],
    comfyUiUrl: setting('PENTIMENTO_COMFYUI_URL', HTTP_URL),
    homeDir: environment[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] ?? homedir(),
    s3: s3(),
  };
}

const HOST: SettingType<string> = {
  expected: 'an IP address or a host name, such as 127.0.0.1',
  read: (text) => (isIP(text) || /^[a-z\d][a-z\d.-]*$/i.test(text) ? text : undefined),
};

const PORT: SettingType<number> = {
  expected: 'a whole number from 0 to 65535',
  read: (text) => (/^\d+$/.test(text) && Number(text) <= 65_535 ? Number(text) : undefined),
};

const RATE = numberLike(/^\d{1,9}$/, 'a whole number of requests a minute, or 0 for no limit');
const DAYS = numberLike(/^\d{1,5}(\.\d+)?$/, 'a number of days from 0 to 99999, such as 30');
const TOKEN = textLike(/^[!-~]+$/, 'printable ASCII with no spaces');
const BUCKET = textLike(/^[a-z\d][\w.-]{2,254}$/i, "a bucket's name, such as pentimento-images");
const NAMESPACE_NAME = textLike(NAMESPACE.pattern, NAMESPACE.words);

const LOG_LEVEL: SettingType<LogLevel> = {
  expected: `one of ${LOG_LEVELS.join(', ')}`,
  read: (text) => LOG_LEVELS.find((level) => level === text.toLowerCase()),
};

const POSTGRES_URL: SettingType<string> = {
  expected:
    'a URL such as postgres://user:password@localhost:5432/pentimento, with #, / and ? in a password written as %23, %2F and %3F',
  // A Unix socket is written with no host, which `URL` takes only when there is no user either.
  read: (text) =>
    /^postgres(ql)?:\/\//.test(text) && URL.canParse(text.replace('@/', '@socket/'))
      ? text
      : undefined,
};

const HTTP_URL: SettingType<string> = {
  expected: 'a URL such as https://pentimento.example.com, with no user name or query',
  read: (text) =>
    /^https?:\/\/[^@?#]+$/i.test(text) ? URL.parse(text)?.href.replace(/\/+$/, '') : undefined,
};

const NONE: SettingType<true> = {
  expected: "'none', or not set",
  read: (text) => text.toLowerCase() === 'none' || undefined,
};

const FLAG: SettingType<boolean> = {
  expected: 'true or false',
  read: (text) => (/^(true|1)$/i.test(text) ? true : /^(false|0)$/i.test(text) ? false : undefined),
};

const FOLDER: SettingType<string> = { expected: 'a folder', read: absolutePath };

const MODEL: SettingType<string> = {
  expected: `a name on Hugging Face such as ${DEFAULT_MODEL}, an absolute folder, or 'none'`,
  read: (text) =>
    /^(none|\w[\w.-]*\/\w[\w.-]*)$/i.test(text) ? text : [withHome(text)].find(isAbsolute),
};

const ABSOLUTE_FOLDERS = listOf(
  `absolute folders, separated by '${delimiter}' or commas`,
  (folder) => [withHome(folder)].find(isAbsolute),
  new RegExp(`[,${delimiter}]`),
);

const ORIGINS = listOf(
  'sites separated by commas, such as https://app.example.com, with no path or *',
  (site) => (/^https?:\/\/[^/@?#*]+\/?$/i.test(site) ? URL.parse(site)?.origin : undefined),
);

const NETWORKS = listOf(
  'IP addresses or ranges separated by commas, such as 127.0.0.1,10.0.0.0/8',
  (network) => (isNetwork(network) ? network : undefined),
);

const HOSTS = listOf(
  'host names separated by commas, such as cdn.example.com,127.0.0.1:8188',
  (host) => /^((\*\.)?[a-z\d_.-]+|\[[\da-f:]+\])(:\d{1,5})?$/.exec(host.toLowerCase())?.[0],
);

function isNetwork(text: string): boolean {
  const [, address = '', bits = '1'] = /^([\da-f.:]+)(?:\/([1-9]\d*))?$/i.exec(text) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(bits) <= (family === 4 ? 32 : 128);
}

function textLike(pattern: RegExp, expected: string): SettingType<string> {
  return { expected, read: (text) => (pattern.test(text) ? text : undefined) };
}

function numberLike(pattern: RegExp, expected: string): SettingType<number> {
  return { expected, read: (text) => (pattern.test(text) ? Number(text) : undefined) };
}

function listOf(
  expected: string,
  readItem: SettingType<string>['read'],
  separator = /[,\s]/,
): SettingType<string[]> {
  const read = (text: string): string[] | undefined => {
    const texts = text.split(separator).map((item) => item.trim());
    const items = texts.filter(Boolean).map(readItem);
    return items.every((item) => item !== undefined) ? items : undefined;
  };
  return { expected, read };
}
