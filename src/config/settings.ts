export interface S3Settings {
  bucket: string;
  endpoint: string | undefined;
  region: string | undefined;
  credentials: { accessKeyId: string; secretAccessKey: string; sessionToken?: string } | undefined;
}

/** The validated environment; also its injection token. `.env.example` describes each setting. */
export abstract class Settings {
  abstract readonly host: string;
  abstract readonly port: number;
  abstract readonly databaseUrl: string | undefined;
  abstract readonly dataDir: string;
  abstract readonly apiKey: string | undefined;
  abstract readonly authDisabled: boolean;
  abstract readonly publicUrl: string | undefined;
  abstract readonly serviceUrl: string | undefined;
  abstract readonly demo: boolean;
  abstract readonly importRoots: readonly string[];
  abstract readonly fetchHosts: readonly string[];
  abstract readonly s3: S3Settings | undefined;
}
