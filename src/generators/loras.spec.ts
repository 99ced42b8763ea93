import { expect, it } from '@jest/globals';
import { INFOTEXT, readPng, readSidecar } from './generator-file.fixture.js';

const BOTH = [
  { name: 'ink', weight: 0.6 },
  { name: 'wash', weight: -1 },
];
const resource = (modelName, type, weight) => ({
  modelName,
  weight,
  air: `urn:air:sdxl:${type}:civitai:1@2`,
});
const resources = JSON.stringify([
  resource('base', 'checkpoint'),
  resource('ink', 'lora', 0.6),
  resource('wash', 'lycoris', -1),
]);

it.each([
  'Lora_0 Model name: ink, Lora_0 Model hash: ab, Lora_0 Strength clip: 1, Lora_0 Strength model: 0.6, Lora_1 Model name: wash, Lora_1 Strength model: -1',
  'AddNet Enabled: True, AddNet Module 1: LoRA, AddNet Model 1: ink(0123456789ab), AddNet Weight A 1: 0.6, AddNet Weight B 1: 1, AddNet Model 2: wash(ba9876543210), AddNet Weight 2: -1',
  'Lora weights: "ink: 0.6, wash: -1"',
  `Version: ComfyUI, Civitai resources: ${resources}`,
  `Civitai resources: ${resources}`,
])('reads the settings %s', (settings) => {
  expect(readPng({ parameters: `${INFOTEXT}, ${settings}` }).parameters.loras).toEqual(BOTH);
});

it.each([
  { loras: 'Loras:<ink:0.6>,<None:0.5>,<wash:-1>' },
  { loras: 'ink:0.6, wash:-1' },
  { loras: 'ink,wash', loraweights: '0.6,-1' },
  { loras: { ink: 0.6, wash: -1 } },
  {
    loras: [
      ['0a1b', '0.6 - ink'],
      ['2c3d', '-1 - wash'],
    ],
  },
  {
    loras: [
      { path: 'ink', scale: 0.6 },
      { lora: 'off', on: false },
      { lora_name: 'wash', strength_model: -1 },
    ],
  },
  { use_lora_model: ['ink', 'wash'], lora_alpha: ['0.6', '-1'] },
  { use_lora_model: "['ink', 'wash']", lora_alpha: '[0.6, -1]' },
  { lora1: 'ink', lora1_strength: 0.6, lora2: 'wash', lora2_strength: -1, lora3: '' },
  { version: 'Fooocus', lora_combined_1: 'ink : 0.6', lora_combined_2: 'wash : -1' },
  { version: 'Fooocus', 'LoRA [ink] weight': 0.6, 'LoRA [wash] weight': -1 },
  { prompt: 'a heron <LoRA:ink:0.6:1> <lyco:wash:-1>' },
  { prompt: 'a heron <lora:wash:-1>', lora: 'ink', lora_scale: 0.6 },
])('reads the record %j', (record) => {
  expect(readSidecar('a.json', { prompt: 'a heron', ...record }).parameters.loras).toEqual(BOTH);
});

it('names a LoRA once where the settings repeat its tag', () => {
  const parameters = `<lora:Ink:0.6> ${INFOTEXT}, Lora_0 Model name: styles\\ink.safetensors, Version: ComfyUI, Civitai resources: ${resources}`;
  expect(readPng({ parameters }).parameters.loras).toEqual([{ name: 'Ink', weight: 0.6 }]);
});

it('gives no weight where only a hash is recorded', () => {
  const { loras } = readPng({
    parameters: `${INFOTEXT}, Lora hashes: "ink: 0123, wash: ab"`,
  }).parameters;
  expect(loras).toEqual([{ name: 'ink' }, { name: 'wash' }]);
});

it.each([
  { lora_scale: 0.6 },
  { lora: false },
  { loras: 'None' },
  { lora_1: 0.5 },
  { lora_rank_16: 'yes' },
])('finds none in %j', (record) => {
  expect(readSidecar('a.json', { prompt: 'a heron', ...record }).parameters.loras).toBeUndefined();
});
