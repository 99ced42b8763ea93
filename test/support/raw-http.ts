import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Opens a request whose headers and body are the test's to write, as `fetch` would not allow. */
export function open(url, { method = 'POST', headers = {} } = {}) {
  const outgoing = request(url, { method, headers, agent: false });
  const reply = new Promise((resolve, reject) => {
    outgoing.on('error', reject).on('response', (response) => {
      const { statusCode: status, headers } = response;
      text(response).then((content) => {
        const isJson = content !== '' && headers['content-type']?.includes('json');
        resolve({ status, headers, content, body: isJson ? JSON.parse(content) : undefined });
      }, reject);
    });
  });
  return { outgoing, reply };
}

/** Sends a whole request; with `chunked`, its body has no Content-Length. */
export function send(
  url,
  { method = 'GET', headers = {}, body = undefined, chunked = false } = {},
) {
  const framing = chunked ? { 'transfer-encoding': 'chunked' } : {};
  const { outgoing, reply } = open(url, { method, headers: { ...headers, ...framing } });
  outgoing.end(body);
  return reply;
}

export const bearer = (key) => (key ? { authorization: `Bearer ${key}` } : {});
