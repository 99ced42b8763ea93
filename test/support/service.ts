import { importBuilt, importOnce } from './built.js';
import { environment, eventually, launch } from './command.js';
import { newLibrary } from './library.js';

const needsProcess = (what) => new Error(`Only a process has ${what}: use spawnService.`);

/** A library that has been started keeps its image store, so one for a bucket must be new. */
function libraryFor({ PENTIMENTO_S3_BUCKET, PENTIMENTO_DEMO }) {
  if (PENTIMENTO_S3_BUCKET) return newLibrary();
  return newLibrary({ demo: PENTIMENTO_DEMO !== 'false' });
}

/**
 * Starts the built service in this process, on a real port and the data folder's socket, and on a
 * new library unless it is given one. Outside Jest, or with options for Node, it is `spawnService`.
 */
export async function startService({ env = {}, library = undefined, cwd = undefined } = {}) {
  const isInJest = 'importOutsideSandbox' in globalThis;
  if (!isInJest || cwd || env.NODE_OPTIONS) return spawnService({ env, library, cwd });

  const used = library ?? (await libraryFor(env));
  // So that no test finds the developer's own generators.
  const home = { HOME: used.dataDir, USERPROFILE: used.dataDir };
  const { serveInProcess } = await importOnce('./in-process.js');
  const { url, app, stop } = await serveInProcess(
    environment({ PENTIMENTO_LOG_LEVEL: 'error', ...home, ...used.env, ...env }),
  );
  const dataSource = async () => app.get((await importOnce('typeorm')).DataSource);
  let stopped;

  return {
    url,
    library: used,
    ...restClient(url, env.PENTIMENTO_API_KEY),

    /** The instance of a class: `provider('sessions/labels/labels.service.js', 'LabelsService')`. */
    async provider(module, name) {
      return app.get((await importBuilt(module))[name]);
    },
    dataSource,
    query: async (sql, parameters) => (await dataSource()).query(sql, parameters),

    /** Stops the service, and removes the library if it was made here. */
    async stop(signal = undefined) {
      await (stopped ??= stop());
      if (!library) await used.remove();
      if (signal) throw needsProcess('signals');
    },
  };
}

/** Starts a real `pentimento serve`, for tests of its output, signals, memory or death. */
export async function spawnService({ env = {}, library = undefined, ...options } = {}) {
  const used = library ?? (await libraryFor(env));
  const { child, output, ended } = launch(['serve'], { ...used.env, ...env }, options);
  const url = await eventually(() => {
    const end = child.exitCode ?? child.signalCode;
    if (end !== null) throw new Error(`It ended with ${end}.`);
    return /ready at (\S+)\n/.exec(output.stdout)?.[1];
  }).catch((cause) => {
    child.kill('SIGKILL');
    throw new Error(`The service did not start: ${output.stderr}`, { cause });
  });

  return {
    url,
    output,
    ended,
    pid: child.pid,
    library: used,
    ...restClient(url, env.PENTIMENTO_API_KEY),

    /** Ends the process, and removes the library if it was made here. */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      const result = await ended;
      if (!library) await used.remove();
      return result;
    },
  };
}

/** Each call takes a path under `/api/v1` and gives `{status, body, data}`. */
export function restClient(url, apiKey, ownHeaders = {}) {
  async function call(method, path, body, headers = {}) {
    const isJson = body !== undefined && !(body instanceof FormData) && !Buffer.isBuffer(body);
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      body: isJson && typeof body !== 'string' ? JSON.stringify(body) : body,
      headers: {
        ...(isJson && { 'content-type': 'application/json' }),
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        ...ownHeaders,
        ...headers,
      },
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isReply = response.headers.get('content-type')?.startsWith('application/json');
    const reply = isReply ? JSON.parse(bytes.toString()) : undefined;
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: reply,
      data: reply?.data,
    };
  }

  return {
    get: (path, query, headers) =>
      call('GET', query ? `${path}?${new URLSearchParams(query)}` : path, undefined, headers),
    post: (path, body, headers) => call('POST', path, body, headers),
    put: (path, body, headers) => call('PUT', path, body, headers),
    patch: (path, body) => call('PATCH', path, body),
    delete: (path) => call('DELETE', path),

    /** Records prompts, or whole bodies whose `image` is a Buffer, and returns the iterations. */
    async record(sessionId, ...iterations) {
      const recorded = [];
      for (const iteration of iterations) {
        const { image, ...fields } =
          typeof iteration === 'string' ? { prompt: iteration } : iteration;
        const picture = image
          ? { image: image.toString('base64') }
          : { dimensions: { width: 64, height: 64 } };
        const { body } = await call('POST', `/sessions/${sessionId}/iterations`, {
          ...picture,
          ...fields,
        });
        if (body.status !== 'success') throw new Error(`Recording failed: ${body.error}`);
        recorded.push(body.data);
      }
      return recorded;
    },
  };
}

/** A multipart body; a Buffer becomes a file, named `upload` unless given as `[bytes, name]`. */
export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    const [content, fileName = 'upload'] = Array.isArray(value) ? value : [value];
    if (Buffer.isBuffer(content)) data.append(name, new Blob([content]), fileName);
    else data.append(name, content);
  }
  return data;
}
