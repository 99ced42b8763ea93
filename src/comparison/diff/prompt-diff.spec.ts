import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { LIMITS } from '../../platform/limits.js';
import { diffPrompts, listEdits } from './prompt-diff.js';

const lists = (from, to) => listEdits(diffPrompts(from, to).edits);
const detail = (from, to) => diffPrompts(from, to).detail;
const NOTHING = { added: [], removed: [], modified: [] };

/** Each row is two prompts and their entries: `+ added`, `- removed` or `old → new`. */
function names(rows) {
  it.each(rows.map(([from, to, ...entries]) => [from, to, entries]))(
    '%j to %j',
    (from, to, entries) => {
      const signed = (sign) => entries.filter((e) => e.startsWith(sign)).map((e) => e.slice(2));
      expect(lists(from, to)).toEqual({
        added: signed('+ '),
        removed: signed('- '),
        modified: entries.filter((entry) => entry.includes(' → ')),
      });
    },
  );
}

describe('phrases and words', () => {
  names([
    ['a cat', 'a cat, oil painting', '+ oil painting'],
    ['a red car', 'a red sports car', '+ sports'],
    ['sunset over mountains, 4k', 'sunset over mountains', '- 4k'],
    ['sunset over mountains', 'sunset over the ocean', 'mountains → the ocean'],
    [
      'knight, golden emperor of the desert',
      'knight, maven of the strings',
      'golden emperor of the desert → maven of the strings',
    ],
    ['', 'a cat, fog', '+ a cat', '+ fog'],
    ['a cat', '', '- a cat'],
    ['a cat', 'a dog, oil painting', 'cat → dog', '+ oil painting'],
    ['barn at dusk', 'barn, 4k', '- at dusk', '+ 4k'],
    ['red fox in snow', 'grey fox in rain', 'red → grey', 'snow → rain'],
    ['owl, soft light', 'owl, soft focus, soft light', '+ soft focus'],
    ['owl, ink, warm light', 'owl, cold light', '- ink', 'warm → cold'],
    ['owl, ink, sepia', 'owl, chalk, neon', 'ink → chalk', 'sepia → neon'],
    ['owl, ink, sepia', 'owl, chalk', 'ink, sepia → chalk'],
    ['owl, watercolor', 'owl, dusk, watercolour', 'watercolor → watercolour', '+ dusk'],
    ['a cat with a hat', 'a cat with a scarf and a hat', '+ a scarf and'],
    ['photo of the roof of a barn', 'photo of a barn', '- of the roof'],
    ['dusk, by Monet', 'dawn, by Turner', 'dusk → dawn', 'Monet → Turner'],
    ['by J. M. W. Turner, oil', 'by Monet, oil', 'J. M. W. Turner → Monet'],
    ['ink, chalk and oil', 'ink, chalk, oil, wax', '+ wax'],
    ['portrait, 35 mm lens', 'portrait, 50 mm lens', '35 mm → 50 mm'],
    ['close-up at f/1.8', 'wide-angle at f/1.8', 'close-up → wide-angle'],
    ['black and white', 'black or white', 'and → or'],
    ['cats with dogs', 'cats and dogs', 'with → and'],
    ['cats and dogs, ink', 'cats without dogs, oil', 'and → without', 'ink → oil'],
    ['a cat, thick fog, ink', 'a cat, no thick fog, ink', 'thick fog → no thick fog'],
    ['a cat, no fog', 'a cat, fog', 'no fog → fog'],
    ['owl at f/1.8', 'owl at f/2.8', 'f/1.8 → f/2.8'],
    ['1,000 birds', '2,000 birds', '1,000 → 2,000'],
    [
      'old bridge to island',
      'island in sea with bridge',
      'old → island in sea with',
      '- to island',
    ],
    ['owl\nink', 'owl\nink\nsepia', '+ sepia'],
    ['a $5 note, ink', 'a €5 note, oil', '$ → €', 'ink → oil'],
    ['owl BREAK ink', 'owl BREAK oil', 'ink → oil'],
    ['owl, owl, ink, owl', 'owl, ink, owl', '- owl'],
    ['tidy desk, warm lamp', 'storm at sea', 'tidy desk, warm lamp → storm at sea'],
    ['um gato preto na praia', 'um gato branco na praia', 'preto → branco'],
    [
      'old toy shop in red star wars',
      'red star wars in old toy shop',
      'old toy shop in red star wars → red star wars in old toy shop',
    ],
  ]);
});

describe('letter case, punctuation and spacing', () => {
  names([
    ['a Cat', 'a cat', 'Cat → cat'],
    ['owl, Oil Paint', 'owl, oil paint, 4k', 'Oil Paint → oil paint', '+ 4k'],
    ['a cat', 'a cat!', 'cat → cat!'],
    ['red, kite', 'red kite', 'red, kite → red kite'],
    ['sign saying open', 'sign saying "open"', 'saying open → saying "open"'],
    ['', ',', '+ ,'],
    ['a  cat ,fog', ' a cat, fog\n'],
  ]);
});

describe('generator syntax', () => {
  names([
    ['castle, (fog:1.1)', 'castle, (fog:1.4)', '(fog:1.1) → (fog:1.4)'],
    ['owl (fog:1.1) at dusk', 'owl (fog:1.4) at dawn', '(fog:1.1) → (fog:1.4)', 'dusk → dawn'],
    ['((ink), sepia:1.1)', '((ink), sepia:1.3)', 'sepia:1.1 → sepia:1.3'],
    ['castle in fog', 'castle in ((fog))', 'fog → ((fog))'],
    ['thick fog', 'rain, (thick fog:1.2)', 'thick fog → (thick fog:1.2)', '+ rain'],
    ['(ink, sepia:1.1), owl', '(ink, sepia:1.3), owl', '(ink, sepia:1.1) → (ink, sepia:1.3)'],
    ['portrait <lora:ink:0.6>', 'portrait <lora:ink:0.9>', '<lora:ink:0.6> → <lora:ink:0.9>'],
    [
      'owl <lora:ink:1>',
      'owl <lora:oil:1> <lora:ink:0.5>',
      '+ <lora:oil:1>',
      '<lora:ink:1> → <lora:ink:0.5>',
    ],
    ['owl, <lora:ink:1>', 'owl, dusk', '- <lora:ink:1>', '+ dusk'],
    ['a fox --ar 16:9 --v 6', 'a fox --ar 1:1 --v 6', '--ar 16:9 → --ar 1:1'],
    ['a fox --ar 16:9', 'a fox --tile --chaos 20', '- --ar 16:9', '+ --tile', '+ --chaos 20'],
    ['a fox --no snow, ice --v 6', 'a fox --no snow --v 6', '--no snow, ice → --no snow'],
    ['a fox --v 6', 'a fox at dusk --v 6.1', '+ at dusk', '--v 6 → --v 6.1'],
    ['hot::2 dog::1', 'hot::3 dog::1', 'hot::2 → hot::3'],
    ['owl in fog+', 'owl in fog++', 'fog+ → fog++'],
  ]);
});

describe('text without spaces', () => {
  names([
    ['一只黑色的猫', '一只白色的猫', '黑色 → 白色'],
    ['一只猫，油画', '一只猫，油画，夕阳', '+ 夕阳'],
    ['公園で遊ぶ犬', '公園で遊ぶ猫', '犬 → 猫'],
    ['แมวสีดำ', 'หมาสีดำ', 'แมว → หมา'],
    ['🌲👩🏽‍🚀🌙', '🌲👩🏽‍🎨🌙', '👩🏽‍🚀 → 👩🏽‍🎨'],
  ]);
});

describe('JSON prompts', () => {
  names([
    [
      '{"scene":"a red car","lens":35}',
      '{"lens":50,"scene":"a red sports car"}',
      '+ scene: sports',
      'lens: 35 → 50',
    ],
    [
      '{"style":{"light":"soft"}}',
      '{"style":{"mood":"calm"}}',
      '- style.light: soft',
      '+ style.mood: calm',
    ],
    ['{"tags":["ink"]}', '{"tags":["ink","sepia"]}', '+ tags: sepia'],
    [
      '{"cast":[{"pose":"sitting"}]}',
      '{"cast":[{"pose":"running"}]}',
      'cast.0.pose: sitting → running',
    ],
    ['{"scene": "red car"', '{"scene": "blue car"', 'red → blue'],
  ]);

  it('reports a change of key order alone as a move', () => {
    expect(lists('{"x":1,"y":2}', '{"y":2,"x":1}')).not.toEqual(NOTHING);
  });
});

describe('moves', () => {
  names([
    ['4k, hd, red kite', 'red kite, 4k, hd', '4k, hd, red kite → red kite, 4k, hd'],
    ['owl, ink, sepia, 4k', 'owl, sepia, ink, 4k', 'ink, sepia → sepia, ink'],
    ['a big red car', 'a red big car', 'big red → red big'],
    ['ink, sepia, owl', 'sepia, ink, owl, 4k', 'ink, sepia → sepia, ink', '+ 4k'],
    ['warm light, owl, ink', 'owl, ink, cold light', '- warm light', '+ cold light'],
  ]);

  it.each([
    ['4k, hd, red kite', 'red kite, 4k, hd', ['red kite']],
    ['4k, an old grey owl asleep', 'an old grey cat asleep, 4k', ['4k']],
    ['4k, hd, one old grey owl', 'one old grey owl, 4k, hd', ['4k, hd']],
    ['owl, ink', 'owl, oil', []],
  ])('%j to %j moved %j', (from, to, moved) => {
    expect(detail(from, to).moved).toEqual(moved);
  });
});

describe('weights', () => {
  it.each([
    ['(fog:1.1)', '(fog:1.4)', 'fog', 1.1, 1.4],
    ['owl, fog', 'owl, ((fog))', 'fog', 1, 1.21],
    ['thick fog here', 'thick [fog] here', 'fog', 1, 0.909],
    ['{fog}', 'fog', 'fog', 1.05, 1],
    ['((fog:1.5))', '(fog:1.5)', 'fog', 1.65, 1.5],
    ['(fog, rain:1.2)', '(fog:1.2), rain', 'rain', 1.2, 1],
    ['space ship::2 sea::1', 'space ship::-0.5 sea::1', 'space ship', 2, -0.5],
    ['thick fog', 'thick fog++', 'fog', 1, 1.21],
    ['(thick fog)0.8', '(thick fog)--', 'thick fog', 0.8, 0.81],
    ['<lora:ink:0.6>', '<lora:ink>', 'lora:ink', 0.6, 1],
    ['{"sky":"fog"}', '{"sky":"(fog:1.2)"}', 'fog', 1, 1.2],
    ['fog, (fog:1.2)', 'fog, (fog:1.3)', 'fog', 1.2, 1.3],
  ])('%j to %j', (a, b, term, from, to) => {
    expect(detail(a, b).weights).toEqual([{ term, from, to }]);
  });

  it.each([
    ['(fog)', '(fog:1.1)'],
    ['fog', String.raw`\(fog\)`],
    ['owl', 'owl, (fog:1.2)'],
    ['{"sky":"fog","lens":35}', '{"lens":50,"sky":"fog"}'],
    ['foggy', '(fog:1.2)'],
    ['[cat:dog:0.3]', '[cat:dog:0.6]'],
  ])('%j to %j changes none', (from, to) => {
    expect(detail(from, to).weights).toEqual([]);
  });
});

describe('for any two prompts', () => {
  const PARTS = `cat|dog|Cat|red|of|the|and|a| | | |, |,|.|\n|(|)|[|]|:1.2|::2|++|-|--ar|--no|16:9|4|k|<lora:ink:1>|<lora:ink:2>|黑色|猫|的|🌙|{|}|"|\\|\ud83c`;
  const prompt = fc.oneof(
    fc.array(fc.constantFrom(...PARTS.split('|')), { size: 'medium' }).map((p) => p.join('')),
    fc.array(fc.constantFrom(...PARTS.split('|')), { size: 'medium' }).map((p) => p.join(' ')),
    fc.string({ unit: 'binary' }),
    fc.json({ maxDepth: 2 }),
  );
  const edited = fc
    .tuple(prompt, prompt, fc.nat(80), fc.nat(8))
    .map(([text, other, at, cut]) => [
      text,
      text.slice(0, at) + other.slice(0, 4) + text.slice(at + cut),
    ]);
  const pair = fc.oneof(fc.tuple(prompt, prompt), edited);
  const holds = (arbitrary, check) => {
    fc.assert(fc.property(arbitrary, check), { seed: 7, numRuns: 1500 });
  };
  const spell = (segments, without) =>
    segments.flatMap(({ op, text }) => (op === without ? [] : [text])).join('');

  it('the segments rebuild both', () => {
    holds(pair, ([from, to]) => {
      const { segments } = detail(from, to);
      expect([spell(segments, 'added'), spell(segments, 'removed')]).toEqual([from, to]);
    });
  });

  it('equal prompts have no difference', () => {
    holds(prompt, (text) => {
      expect(lists(text, text)).toEqual(NOTHING);
      const segments = text ? [{ op: 'equal', text }] : [];
      expect(detail(text, text)).toEqual({ segments, moved: [], weights: [] });
    });
  });

  it('the lists are empty only if nothing but spacing differs', () => {
    holds(pair, ([from, to]) => {
      fc.pre(from.replace(/\s/g, '') !== to.replace(/\s/g, ''));
      expect(lists(from, to)).not.toEqual(NOTHING);
    });
  });

  it('every entry quotes its prompt', () => {
    holds(pair, ([from, to]) => {
      fc.pre(!/^\s*[{[]/.test(from));
      const { added, removed, replaced, reordered } = diffPrompts(from, to).edits;
      const pairs = [...replaced, ...reordered];
      for (const text of [...removed, ...pairs.map((p) => p.from)]) expect(from).toContain(text);
      for (const text of [...added, ...pairs.map((p) => p.to)]) expect(to).toContain(text);
    });
  });

  describe('at the size limit', () => {
    const fill = (unit) => {
      let text = '';
      for (let i = 0; text.length < LIMITS.promptCharacters; i++) text += unit(i);
      return text.slice(0, LIMITS.promptCharacters);
    };

    it.each([
      ['unrelated words', (i) => `p${i} `, (i) => `q${i} `],
      ['shuffled phrases', (i) => `w${i},`, (i) => `w${(i * 7919) % 5000},`],
      ['few words', (i) => `${'xyz'[i % 3]} `, (i) => `${'xyz'[(i * i) % 3]} `],
      ['one phrase repeated', () => 'x,', (i) => (i % 9 ? 'x,' : 'y,')],
      ['brackets', () => '(', (i) => (i < 9000 ? '(x' : ')')],
      ['weights', (i) => `(p${i}:1.2)`, (i) => `(q${i}:1.3)`],
      ['Chinese', (i) => String.fromCodePoint(0x4e00 + (i % 997)), () => '黑色的猫'],
    ])('compares %s', (_, first, second) => {
      const [from, to] = [fill(first), fill(second)];
      const { edits, detail: found } = diffPrompts(from, to);
      expect([spell(found.segments, 'added'), spell(found.segments, 'removed')]).toEqual([
        from,
        to,
      ]);
      expect(JSON.stringify(listEdits(edits)).length).toBeLessThan(8 * LIMITS.promptCharacters);
    });

    it('still finds two small edits', () => {
      const from = fill((i) => `word${i} `);
      const to = from.replace('word20 ', 'fog ').replace('word3000 ', '');
      expect(lists(from, to)).toEqual({
        added: [],
        removed: ['word3000'],
        modified: ['word20 → fog'],
      });
    });

    it('compares deeply nested JSON as text', () => {
      const nest = (leaf) => `${'{"k":'.repeat(5000)}"${leaf}"${'}'.repeat(5000)}`;
      expect(lists(nest('owl'), nest('cat')).modified).toEqual(['owl → cat']);
    });
  });
});
