import { expect, it } from '@jest/globals';
import { readPng } from './generator-file.fixture.js';

it("gives NovelAI's characters a line each, and keeps where they stand", () => {
  const caption = (base_caption, ...texts) => ({
    caption: {
      base_caption,
      char_captions: texts.map((char_caption) => ({ char_caption, centers: [{ x: 0.5 }] })),
    },
  });
  const { prompt, parameters } = readPng({
    Comment: {
      prompt: '2girls',
      uc: 'blur',
      v4_prompt: caption('2girls', 'girl, lantern', 'girl, fan'),
      v4_negative_prompt: caption('blur', '', 'hat'),
    },
  });
  expect(prompt).toBe('2girls\ngirl, lantern\ngirl, fan');
  expect(parameters).toEqual({
    negativePrompt: 'blur\nhat',
    v4_prompt: { char_captions: [{ centers: [{ x: 0.5 }] }, { centers: [{ x: 0.5 }] }] },
  });
});

it("gives a line to each of InvokeAI's regions that is on and painted", () => {
  const region = (positivePrompt, more = {}) => ({
    positivePrompt,
    negativePrompt: null,
    isEnabled: true,
    objects: [{ type: 'rect' }],
    ...more,
  });
  const regionalGuidance = [
    region('a lantern', { negativePrompt: 'smoke' }),
    region('a cart', { isEnabled: false }),
    region('a dog', { objects: [] }),
    region(null),
  ];
  expect(
    readPng({
      invokeai_metadata: {
        positive_prompt: 'a street',
        negative_prompt: '',
        canvas_v2_metadata: { regionalGuidance },
      },
      invokeai_graph: { nodes: { text: { type: 'compel', prompt: 'a lantern' } } },
    }),
  ).toMatchObject({ prompt: 'a street\na lantern', parameters: { negativePrompt: 'smoke' } });
});

it("finds what went into InvokeAI's hosted edit", () => {
  const edit = {
    type: 'gemini_image_generation',
    prompt: 'add snow',
    model: { name: 'Gemini' },
    reference_images: [{ image_name: 'a.png' }, { image_name: 'b.png' }],
  };
  expect(
    readPng({
      invokeai_metadata: { positive_prompt: 'add snow', external_provider: 'gemini' },
      invokeai_graph: { nodes: { edit } },
    }),
  ).toMatchObject({
    operation: 'edit',
    inputs: [
      { role: 'source', fileName: 'a.png' },
      { role: 'reference', fileName: 'b.png' },
    ],
  });
});

it("takes Midjourney's pictures for inputs, and its style codes for settings", () => {
  const { prompt, parameters, inputs } = readPng({
    Description: `<https://s.mj.run/one> https://cdn.midjourney.com/job/0_1.png a sign saying https://a.example --sref https://s.mj.run/two::2 123 --oref https://x.example/three.png?key=1 --ow 50 Job ID: ${crypto.randomUUID()}`,
  });
  expect([prompt, parameters]).toEqual(['a sign saying https://a.example', { sref: 123, ow: 50 }]);
  expect(inputs.map(({ role, fileName }) => `${role} ${fileName}`)).toEqual(
    ['one', 'job_0_1.png', 'two', 'three.png'].map((name) => `reference ${name}`),
  );
});

it.each([
  ['Prompt: a heron\nSteps: 20, Seed: 7', 'a heron'],
  ['Prompt: a heron\nNegative Prompt: blur\nSteps: 20, Seed: 7', 'a heron'],
  ['Positive prompt:\na heron\nNegative prompt: blur\nSteps: 20, Seed: 7', 'a heron'],
  ['Prompt: a heron\nSteps: 20, Seed: 7, Version: v1.10.1', 'Prompt: a heron'],
])("drops a prompt's label, unless it was typed (%#)", (parameters, prompt) => {
  expect(readPng({ parameters }).prompt).toBe(prompt);
});

it("reads WanGP's LoRAs, model and enhanced prompt", () => {
  const read = readPng({
    comment: {
      prompt: '#!PROMPT!: a heron\nA grey heron at dawn.',
      activated_loras: [
        'https://x.example/ink.safetensors',
        'fast.safetensors',
        'grain.safetensors',
      ],
      loras_multipliers: '# note\n0.6|0;0.8',
      model_filename: 'https://x.example/base.safetensors',
      creation_timestamp: 1772619072,
    },
  });
  expect(read).toMatchObject({
    generator: 'wangp',
    prompt: 'a heron',
    revisedPrompt: 'A grey heron at dawn.',
    timestamp: new Date(1772619072000),
  });
  expect(read.parameters).toEqual({
    model: 'base.safetensors',
    loras: [
      { name: 'ink.safetensors', weight: 0.6 },
      { name: 'fast.safetensors', weight: 0.8 },
      { name: 'grain.safetensors', weight: 1 },
    ],
    lora_schedules: '0.6 0;0.8',
  });
});
