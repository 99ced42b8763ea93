import { createHash } from 'node:crypto';
import { expect, it } from '@jest/globals';
import { hideSecrets, withoutSecrets } from './secrets.js';

const digest = (encoding) => createHash('sha256').update('heron').digest(encoding);
const [HEX, RANDOM] = [digest('hex'), digest('base64url')];
const UUID = '21b3ddb9-089b-49fd-b074-0b9fdac3ab3e';

it.each([
  ['secret_key', 'open sesame'],
  ['aws_secret_access_key', 'open sesame'],
  ['access_key', 'open sesame'],
  ['bot_token', 'open sesame'],
  ['API Key 2', 'open sesame'],
  ['webhook_url', 'https://example.com/a'],
  ['headers', { 'X-Anything': 'a' }],
  ['key', UUID],
  ['gemini_key', HEX],
  ['huggingface_token', HEX],
  ['api_key_override', HEX],
  ['apikey_openai', HEX],
  ['tokenValue', HEX],
  ['pw', 'open sesame'],
  ['account', `comfyui-${HEX}`],
  ['account', `${HEX.slice(0, 32)}.${RANDOM.replace(/\W|_/g, '').slice(0, 16)}`],
  ['#3', HEX.slice(0, 32)],
  ['#0', `sk-${HEX}`],
  ['model', `hf_${'abcd'.repeat(8)}`],
  ['login', `${UUID}:${HEX.slice(0, 32)}`],
  ['login', RANDOM],
])('leaves out %s: %j', (name, value) => {
  expect(withoutSecrets({ Node: { [name]: value, steps: 4 } })).toEqual({ Node: { steps: 4 } });
});

it('takes a pass beside a user for a password', () => {
  const settings = { smtp_user: 'ann', smtp_pass: 'hunter2' };
  expect(withoutSecrets(settings)).toEqual({ smtp_user: 'ann' });
});

it('keeps ordinary values', () => {
  const settings = {
    Light: { key: 'high', fill_key: 'rembrandt_lighting', chroma_key: '#00ff00' },
    Style: { style_key: 'OilPainting', trigger_token: 'ohwxWoman01', first_pass: 'dpmpp_2m' },
    Loader: { tokenizer: 'CLIPTokenizerFast3', author: 'LeonardoDaVinci1452' },
    prompt: `a key beside a door, <lora:ink_${HEX}:1>, img_${HEX}.png`,
    Text: {
      max_tokens: 512,
      eos_token: '<|endoftext|>',
      header: 'Chapter 1',
      value: '1'.repeat(40),
    },
    vae: { key: UUID, hash: `blake3:${HEX}` },
    'Model hash': HEX,
    seed: '18446744073709551615',
    model: 'flux1DevHyperNF4Flux1DevBNB_flux1DevBNBNF4V2',
    style: 'realisticVisionV60B1_v51HyperVAE',
    image: `${RANDOM}.png`,
    lora_name: 'sk-watercolourLandscapes.safetensors',
    negativePrompt:
      '(top secret:1.2000000000000002), key: moonlight, task-oriented-photojournalism',
  };
  expect(withoutSecrets(settings)).toEqual(settings);
});

it.each([
  [`{"api_key": "${HEX}", "n": 1}`, '{"api_key": "(hidden)", "n": 1}'],
  [`curl -H "Authorization: Bearer ${HEX}"`, 'curl -H "Authorization: Bearer (hidden)"'],
  [`https://chat.example/api/webhooks/1/${RANDOM}`, 'https://chat.example/api/webhooks/(hidden)'],
  ['postgres://ann:hunter2@db/art', 'postgres://(hidden)@db/art'],
  [`api_key = "${HEX}"`, 'api_key = "(hidden)"'],
  [`upload --api-key ${HEX} --fast`, 'upload --api-key (hidden) --fast'],
  [`Authorization: Token ${HEX}`, 'Authorization: Token (hidden)'],
  ['{"Authorization": "Basic YW5uOmh1bnQ="}', '{"Authorization": "Basic (hidden)"}'],
  ['{"password": "hunter2!x"}', '{"password": "(hidden)"}'],
  [`use github_pat_${'ab12'.repeat(20)} here`, 'use (hidden) here'],
  [`use nvapi-${RANDOM} here`, 'use (hidden) here'],
  [`a heron, sk-proj-${HEX}, fog`, 'a heron, (hidden), fog'],
])('hides the key within %s', (text, hidden) => {
  expect(hideSecrets(text)).toBe(hidden);
});
