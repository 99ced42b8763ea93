export interface S3Settings {
  bucket: string;
  endpoint: string | undefined;
  region: string | undefined;
  credentials: { accessKeyId: string; secretAccessKey: string; sessionToken?: string } | undefined;
}

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';

/** The validated environment; also its injection token. `.env.example` describes each setting. */
export abstract class Settings {
  /** True for `pentimento serve`; false for the other commands and the owner that they start. */
  abstract readonly serving: boolean;
  abstract readonly host: string;
  abstract readonly port: number;
  abstract readonly databaseUrl: string | undefined;
  abstract readonly dataDir: string;
  abstract readonly cacheDir: string;
  /** A name on Hugging Face or an absolute folder; `undefined` for none. */
  abstract readonly model: string | undefined;
  abstract readonly modelHub: string;
  abstract readonly apiKey: string | undefined;
  abstract readonly authDisabled: boolean;
  abstract readonly requestsPerMinute: number;
  abstract readonly failuresPerMinute: number;
  abstract readonly trustedProxies: readonly string[];
  abstract readonly logLevel: LogLevel;
  abstract readonly publicUrl: string | undefined;
  abstract readonly serviceUrl: string | undefined;
  /** The one that the commands work in. */
  abstract readonly namespace: string | undefined;
  abstract readonly corsOrigins: readonly string[];
  abstract readonly demo: boolean;
  abstract readonly trashDays: number;
  abstract readonly importRoots: readonly string[];
  abstract readonly fetchHosts: readonly string[];
  abstract readonly comfyUiUrl: string | undefined;
  /** Where generators' output folders are looked for. */
  abstract readonly homeDir: string;
  abstract readonly s3: S3Settings | undefined;
}
