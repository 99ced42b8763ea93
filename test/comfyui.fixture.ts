// A stand-in for ComfyUI. Its replies were held against those of ComfyUI 0.3.64, and
// `TEST_COMFYUI_URL` runs `comfyui.e2e-spec.ts` on a real one.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pngWith } from '../src/generators/generator-file.fixture.js';
import { importOnce } from './support/built.js';
import { sha256 } from './support/pictures.js';

const NODES =
  /^(KSampler|CLIPTextEncode|CheckpointLoaderSimple|VAE(En|De)code|(Empty|EmptyLatent|Load|Save|Preview)Image|ImageBlur)$/;
const node = (class_type, inputs) => ({ class_type, inputs });

export const textToImage = (text = 'a lighthouse at sunset', more = {}) => ({
  3: node('KSampler', {
    seed: 7,
    steps: 25,
    cfg: 8,
    sampler_name: 'euler',
    model: ['4', 0],
    positive: ['6', 0],
    negative: ['7', 0],
    latent_image: ['5', 0],
  }),
  4: node('CheckpointLoaderSimple', { ckpt_name: 'base.safetensors' }),
  5: node('EmptyLatentImage', { width: 512, height: 512 }),
  6: node('CLIPTextEncode', { text, clip: ['4', 1] }),
  7: node('CLIPTextEncode', { text: 'blurry', clip: ['4', 1] }),
  8: node('VAEDecode', { samples: ['3', 0], vae: ['4', 2] }),
  9: node('SaveImage', { filename_prefix: 'ComfyUI', images: ['8', 0] }),
  ...more,
});

/** Large seeds are read as text, and written back as numbers. */
const parse = (text) => JSON.parse(text.replace(/(?<=[:,[] ?)\d{16,}/g, '"$&"'));
const print = (json) => JSON.stringify(json).replace(/"(\d{16,})"/g, '$1');

/** While `isHeld`, the running job stays half done, with its file in `outputFolder` if there is one. */
export async function startComfyUi({ outputFolder = undefined } = {}) {
  const { WebSocketServer } = await importOnce('ws');
  const [pending, history, inputs, outputs] = [[], {}, new Map(), new Map()];
  let running;

  function inputError(name, value) {
    if (name === 'ckpt_name' && value !== 'base.safetensors') {
      return {
        type: 'value_not_in_list',
        message: 'Value not in list',
        details: `${name}: '${value}' not in []`,
        extra_info: { input_name: name, received_value: value },
      };
    }
    if (name === 'image' && typeof value === 'string' && !inputs.has(value)) {
      return {
        type: 'custom_validation_failed',
        message: 'Custom validation failed for node',
        details: `image - Invalid image file: ${value}`,
        extra_info: { input_name: name },
      };
    }
    if (/^(steps|width)$/.test(name) && value < 1) {
      return {
        type: 'value_smaller_than_min',
        message: `Value ${value} smaller than min of 1`,
        details: name,
        extra_info: { input_name: name, received_value: value },
      };
    }
    return [];
  }

  function queue(body) {
    const { prompt } = body;
    const unknown = Object.values(prompt).find(({ class_type }) => !NODES.test(class_type));
    if (unknown) {
      const message = `Cannot execute because node ${unknown.class_type} does not exist.`;
      return [400, { error: { type: 'invalid_prompt', message, extra_info: {} }, node_errors: {} }];
    }
    const feeds = (from, to) =>
      from === to ||
      Object.values(prompt[to].inputs).some((link) => Array.isArray(link) && feeds(from, link[0]));
    const ends = Object.keys(prompt).filter((id) => /Save|Preview/.test(prompt[id].class_type));
    const faults = Object.entries(prompt).flatMap(([id, { class_type, inputs }]) => {
      const errors = Object.entries(inputs).flatMap((input) => inputError(...input));
      return errors.length > 0
        ? [[id, { errors, class_type, dependent_outputs: ends.filter((end) => feeds(id, end)) }]]
        : [];
    });
    const node_errors = Object.fromEntries(faults);
    const good = ends.filter((end) => !faults.some(([id]) => feeds(id, end)));
    if (good.length === 0)
      return [400, { error: { message: 'Prompt outputs failed validation' }, node_errors }];
    const job = { ...body, id: randomUUID(), ends: good };
    pending.push(job);
    void work();
    return [200, { prompt_id: job.id, node_errors }];
  }

  async function work() {
    while (!running && (running = pending.shift())) {
      const { id, prompt, extra_data, ends } = running;
      const fails = JSON.stringify(prompt).includes('run out of memory');
      for (const loader of Object.values(prompt).filter(
        ({ class_type }) => class_type === 'LoadImage',
      )) {
        loader.is_changed = [sha256(inputs.get(loader.inputs.image) ?? '')];
      }
      const workflow = extra_data?.extra_pnginfo?.workflow;
      const filename = `ComfyUI_${String(outputs.size + 1).padStart(5, '0')}_.png`;
      outputs.set(
        filename,
        pngWith({ prompt: print(prompt), ...(workflow && { workflow: print(workflow) }) }),
      );
      if (outputFolder && !fails)
        await writeFile(join(outputFolder, filename), outputs.get(filename));
      do {
        const progress = JSON.stringify({
          type: 'progress',
          data: { value: 1, max: 2, prompt_id: id },
        });
        for (const socket of sockets.clients) socket.send(progress);
        await sleep(20);
      } while (comfy.isHeld && !running.isInterrupted);

      const event = running.isInterrupted
        ? 'execution_interrupted'
        : fails
          ? 'execution_error'
          : 'execution_success';
      const images = [{ filename, subfolder: '', type: 'output' }];
      history[id] = {
        outputs:
          event === 'execution_success'
            ? Object.fromEntries(ends.map((end) => [end, { images }]))
            : {},
        status: {
          messages: [
            ['execution_start', {}],
            [event, { node_type: 'KSampler', exception_message: 'CUDA out of memory.\n' }],
          ],
        },
      };
      running = undefined;
    }
  }

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, comfy.url);
    const bytes = await buffer(request);
    const listed = (jobs) => jobs.map(({ id }, number) => [number, id]);
    const route = `${request.method} ${pathname}`;
    if (route === 'GET /queue')
      return [
        200,
        { queue_running: listed(running ? [running] : []), queue_pending: listed(pending) },
      ];
    if (route === 'GET /view') return [200, outputs.get(searchParams.get('filename'))];
    if (route === 'POST /prompt') {
      comfy.sent.push(bytes.toString());
      return queue(parse(bytes.toString()));
    }
    if (route === 'POST /upload/image') {
      const file = (await new Response(bytes, { headers: request.headers }).formData()).get(
        'image',
      );
      const content = Buffer.from(await file.arrayBuffer());
      const name =
        inputs.get(file.name)?.equals(content) === false
          ? file.name.replace('.', ' (1).')
          : file.name;
      inputs.set(name, content);
      return [200, { name, subfolder: '', type: 'input' }];
    }
    if (route === 'POST /queue') {
      pending.push(
        ...pending.splice(0).filter(({ id }) => !parse(bytes.toString()).delete.includes(id)),
      );
    } else if (route === 'POST /interrupt') {
      if (running) running.isInterrupted = true;
    } else {
      const id = pathname.replace('/history/', '');
      return [200, history[id] ? { [id]: history[id] } : {}];
    }
    return [200, Buffer.alloc(0)];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  const sockets = new WebSocketServer({ server, path: '/ws' });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const comfy = {
    url: `http://127.0.0.1:${server.address().port}`,
    isHeld: false,
    /** The body of each request to queue a graph, as text. */
    sent: [],
    jobs: () => pending.length + Number(running !== undefined),
    /** As a restart does. */
    forgetQueue: () => pending.splice(0),
    /** Hangs up on every request, while it keeps its port. */
    isDown: false,
    stop() {
      comfy.isHeld = false;
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
  server.prependListener('request', ({ socket }) => comfy.isDown && socket.destroy());
  return comfy;
}

/** Starts a rerun over REST, and gives it once it has ended. */
export async function rerun(service, sessionId, index, body) {
  const started = await service.post(`/sessions/${sessionId}/iterations/${index}/reruns`, body);
  if (!started.data) throw new Error(started.body.error);
  return ended(service, started.data);
}

export async function ended(service, { id }) {
  for (; ; await sleep(50)) {
    const { data } = await service.get(`/reruns/${id}`);
    if (!['queued', 'running'].includes(data.status)) return data;
  }
}
