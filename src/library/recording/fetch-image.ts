import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { codeOf } from '../../platform/errors/failure.js';
import { invalid, PentimentoError } from '../../platform/errors/pentimento.error.js';
import { checkImageSize } from '../../platform/limits.js';
import { isImageName, storableName } from '../files/file-names.js';

export interface ImageFile {
  bytes: Buffer;
  name?: string;
  /** With its folders, which tell the reader which node of a graph saved it. */
  path?: string;
}

const TIMEOUT_MS = 30_000;
const MAX_REDIRECTS = 5;

/** Downloads from the allowed hosts. A URL may be signed, so messages name only its host. */
export async function fetchImage(
  imageUrl: string,
  hosts: readonly string[],
  timeoutMs = TIMEOUT_MS,
): Promise<ImageFile> {
  const first = allowedUrl(imageUrl, undefined, hosts);
  const signal = AbortSignal.timeout(timeoutMs);
  let url = first;
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await fetch(url, { redirect: 'manual', signal });
      if (response.ok) return { bytes: await bodyOf(response), name: fileNameOf(first) };

      await response.body?.cancel();
      const location = response.status < 400 ? response.headers.get('location') : null;
      if (location === null) throw fetchError(url, `it answered HTTP ${response.status}`);
      url = allowedUrl(location, url, hosts);
    }
  } catch (error) {
    if (error instanceof PentimentoError) throw error;
    if (signal.aborted) throw fetchError(url, `it took over ${timeoutMs / 1000} seconds`);
    const code = codeOf((error as Error).cause);
    throw fetchError(url, `the connection failed${code ? ` (${code})` : ''}`);
  }
  throw fetchError(url, `it redirected more than ${MAX_REDIRECTS} times`);
}

/** An entry with no port allows only the scheme's own, and `*.example.com` only subdomains. */
export function isAllowedHost(url: URL, hosts: readonly string[]): boolean {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const spellings = [url.host, `${url.hostname}:${port}`];
  return hosts.some((host) =>
    spellings.some((own) => (host.startsWith('*.') ? own.endsWith(host.slice(1)) : own === host)),
  );
}

function allowedUrl(text: string, from: URL | undefined, hosts: readonly string[]): URL {
  const url = URL.canParse(text, from?.href) ? new URL(text, from) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw invalid(
      `imageUrl must ${from ? 'redirect to' : 'be'} an http or https URL with no user name or password.`,
    );
  }
  if (isAllowedHost(url, hosts)) return url;
  throw new PentimentoError(
    'FORBIDDEN',
    `imageUrl ${from ? 'redirects to' : 'is on'} ${url.host}, which is not in PENTIMENTO_FETCH_HOSTS; add it there, or send the image itself.`,
  );
}

export async function bodyOf({ body, headers }: Response): Promise<Buffer> {
  const declared = Number(headers.get('content-length'));
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    length += chunk.length;
    checkImageSize(Math.max(length, declared || 0));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** ComfyUI serves `/view?filename=…`. A name that is not an image's is dropped, as it may be a secret. */
function fileNameOf({ pathname, searchParams }: URL): string | undefined {
  const name = posix.basename(searchParams.get('filename') ?? unescape(pathname));
  return isImageName(name) ? storableName(name) : undefined;
}

function fetchError({ host }: URL, reason: string): PentimentoError {
  return invalid(
    `imageUrl could not be fetched from ${host}: ${reason}. Check the URL, or send the image itself.`,
  );
}
