import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { groupPictures } from './group-pictures.js';

/** Pictures a minute apart, each a prompt or `[prompt, other fields]`. */
const folder = (...items) =>
  items.map((item, at) => {
    const [prompt, fields] = [item].flat();
    return {
      at,
      imageHash: `hash-${at}`,
      path: `ComfyUI_0000${at}_.png`,
      prompt,
      operation: 'generate',
      inputs: [],
      parameters: { model: 'sdxl', seed: 1_000_003 * (at + 1) },
      dimensions: { width: 1024, height: 1024 },
      timestamp: new Date(at * 60_000),
      ...fields,
    };
  });
const noModel = async () => [];
const worksOf = (...items) => groupPictures(folder(...items), noModel);
const groupsOf = async (...items) =>
  (await worksOf(...items)).map(({ pictures }) => pictures.map(({ at }) => at).join(' '));
const titlesOf = async (...items) => (await worksOf(...items)).map(({ title }) => title);
const from = (input, role = 'source') => ({
  inputs: [{ role, fileName: null, imageHash: null, ...input }],
});

const [HERON, TRAM] = ['a grey heron in the reeds', 'a yellow tram on a steep street'];
const EVENING = [
  HERON,
  `${HERON}, mist`,
  TRAM,
  'a bowl of cherries on a linen cloth',
  'two grey herons flying over the reeds',
  'yellow trams passing on a steep street, rain',
  `${TRAM}, laundry overhead`,
  'a bowl of cherries and plums on a linen cloth',
];

describe('by subject', () => {
  it.each([
    ['no style', '', ''],
    ['common jargon', 'masterpiece, best quality, ', ', highly detailed, 8k, by greg rutkowski'],
    ['a style of their own', 'qzv linocut, rough kraft card, ', ', inky, wonky, folk, naive'],
  ])('parts works that take turns and share %s', async (_, before, after) => {
    const prompts = EVENING.map((prompt) => before + prompt + after);
    expect(await groupsOf(...prompts)).toEqual(['0 1 4', '2 5 6', '3 7']);
    expect(await titlesOf(...prompts)).toEqual([
      'grey heron in the reeds',
      'yellow tram on a steep street',
      expect.stringMatching(/^bowl of cherries/),
    ]);
  });

  it('keeps a folder of one work whole', async () => {
    const stages = ['mist', 'mist, dawn', 'snow, ice', 'snow, ice, a fox', 'night, full moon'];
    expect(await groupsOf(...stages.map((stage) => `${HERON}, ${stage}`))).toEqual(['0 1 2 3 4']);
  });

  it('does not join ideas that only follow one another in the same style', async () => {
    const style = ', cinematic lighting, shot on kodak portra, by annie leibovitz';
    expect(await groupsOf(HERON + style, TRAM + style)).toEqual(['0', '1']);
  });

  it('parts short captions that come with no settings', async () => {
    const bare = { parameters: {} };
    const captions = [HERON, `${HERON}, mist`, 'steam locomotive crossing a viaduct'];
    expect(await groupsOf(...captions.map((caption) => [caption, bare]))).toEqual(['0 1', '2']);
  });

  it('keeps a work whole through changes of subject, by its settings and habits', async () => {
    const work = (model, style, subjects) =>
      subjects.map((subject) => [
        `${subject}, ${style}`,
        { parameters: { model, negativePrompt: `bad ${model}`, loras: [model], seed: subject } },
      ]);
    const cards = work('sdxl', 'woodcut playing card', ['a jester', 'two swords', 'a crown']);
    const menu = work('flux', 'overhead on dark slate', ['miso ramen', 'six gyoza', 'green tea']);
    expect(await groupsOf(...cards.flatMap((card, at) => [card, menu[at]]))).toEqual([
      '0 2 4',
      '1 3 5',
    ]);
  });

  it('reads Chinese', async () => {
    expect(
      await groupsOf('熊猫在茶馆里泡茶', '雪山下的火车', '熊猫在茶馆里下棋', '雪山下的火车，夜晚'),
    ).toEqual(['0 2', '1 3']);
  });

  it.each([
    ['Create a product photo of a white running shoe', 'white running shoe'],
    ['score_9, 1girl, solo, (elf archer:1.2) <lora:ink:0.8>', 'elf archer'],
    [
      'an old windmill beside a frozen canal at dusk --ar 3:2',
      'old windmill beside a frozen canal',
    ],
    ['汉服少女，水墨风格', '汉服少女'],
    ['a ginger cat holding a small cardboard sign upside down', 'ginger cat'],
    ['', ''],
  ])('names %j %j', async (prompt, title) => {
    expect(await titlesOf(prompt)).toEqual([title]);
  });
});

describe('by meaning', () => {
  it('joins prompts that mean the same and share no word', async () => {
    const pictures = folder(TRAM, HERON, 'a bowl of cherries', 'an egret among rushes');
    const topics = [/tram/, /heron|egret/, /cherries/];
    const embed = async (texts) =>
      texts.map((text) => Float32Array.from(topics, (topic) => Number(topic.test(text))));
    expect(await groupPictures(pictures, noModel)).toHaveLength(4);
    const works = await groupPictures(pictures, embed);
    expect(works.map(({ pictures }) => pictures.map(({ at }) => at))).toEqual([[0], [1, 3], [2]]);
  });

  it("asks the model about English prompts only, without the folder's boilerplate", async () => {
    const prompts = [
      HERON,
      TRAM,
      'a café terrace in the rain',
      'um bonde na ladeira',
      '雪山下的火车',
    ];
    const embed = jest.fn(noModel);
    await groupPictures(folder(...prompts.map((prompt) => `${prompt}, kraft card`)), embed);
    expect(embed.mock.calls).toEqual([[prompts.slice(0, 3)]]);
  });
});

describe('by lineage', () => {
  it.each([
    ['an edit by its hash', ['make it darker', from({ imageHash: 'hash-0' })]],
    ['an edit by its name', ['make it darker', from({ fileName: 'ComfyUI_00000_.png' })]],
    ['an edit by a reference', ['make it darker', from({ imageHash: 'hash-0' }, 'reference')]],
    ['a new prompt over it', ['a bronze statue', from({ imageHash: 'hash-0' })]],
    ['an upscale named after it', ['', { path: 'big/ComfyUI_00000_-x4.png', parameters: {} }]],
    ['an instruction by its words', 'remove the reeds'],
    ['an instruction with a rare verb', 'flatten the reeds'],
    ['a copy', ['', { imageHash: 'hash-0' }]],
  ])('puts with its source %s', async (_, picture) => {
    expect(await groupsOf(HERON, TRAM, picture)).toEqual(['0 2', '1']);
  });

  it('puts an instruction with the picture of its shape, or else with the one before', async () => {
    const wide = { dimensions: { width: 1344, height: 768 } };
    expect(await groupsOf([HERON, wide], TRAM, ['add snow', wide])).toEqual(['0 2', '1']);
    expect(await groupsOf(HERON, TRAM, 'add snow')).toEqual(['0', '1 2']);
  });

  it("takes a chat model's short remark for an instruction", async () => {
    const chat = { parameters: { model: 'gpt-image-1' } };
    const heron = [`${HERON}, just before sunrise, with mist`, chat];
    expect(await groupsOf(heron, TRAM, ['warmer light', chat])).toEqual(['0 2', '1']);
  });

  it('does not join works for one pose picture', async () => {
    const pose = from({ imageHash: 'hash-0' }, 'control');
    expect(await groupsOf(HERON, [TRAM, pose])).toEqual(['0', '1']);
  });

  it('makes a work of the edits of each photograph', async () => {
    const [dog, house] = [from({ imageHash: 'dog' }), from({ imageHash: 'house' })];
    expect(
      await groupsOf(['add a hat', dog], ['paint it red', house], ['make it snow', dog]),
    ).toEqual(['0 2', '1']);
  });

  it('leaves a promptless picture of another day alone', async () => {
    expect(await groupsOf(HERON, ['', { timestamp: new Date(864e5) }])).toEqual(['0', '1']);
  });
});

describe('with pictures that sessions hold', () => {
  it('never joins two sessions, and puts a new picture with the latest of its kind', async () => {
    const works = await worksOf(
      [HERON, { sessionId: 'a' }],
      [HERON, { sessionId: 'b' }],
      HERON,
      TRAM,
    );
    expect(works.map(({ sessionId, pictures }) => [sessionId, pictures.length])).toEqual([
      ['a', 1],
      ['b', 2],
      [undefined, 1],
    ]);
  });

  it('gives each picture one work, and each its own session, whatever the prompts', async () => {
    const prompt = fc.oneof(
      fc.constantFrom(...EVENING, 'add snow', ''),
      fc.string({ unit: 'binary' }),
    );
    const fields = fc.record({ sessionId: fc.constantFrom('a', 'b', undefined) });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(prompt, fields), { maxLength: 20 }), async (items) => {
        const works = await worksOf(...items);
        const all = works.flatMap(({ pictures }) => pictures.map(({ at }) => at));
        expect(all.sort((a, b) => a - b)).toEqual([...items.keys()]);
        for (const { pictures, sessionId } of works) {
          for (const picture of pictures)
            expect([undefined, sessionId]).toContain(picture.sessionId);
        }
      }),
      { seed: 12 },
    );
  });
});

it("keeps a mask editor's inpaint with its work, though its prompt describes only the patch", async () => {
  const masked = from({ fileName: 'clipspace-mask-1.png', imageHash: 'copy' });
  const inpaint = ['a flock of geese in the sky', { operation: 'inpaint', ...masked }];
  expect(await groupsOf(TRAM, HERON, inpaint)).toEqual(['0', '1 2']);
});
