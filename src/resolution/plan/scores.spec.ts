import { describe, expect, it } from '@jest/globals';
import { score } from './reference.fixture.js';

describe('scorePrompt', () => {
  it.each([
    ['sunset', 'sunset over mountains'],
    ['SUNSET   over', 'Sunset\nover mountains'],
    ['ceu azul', 'um céu azul'],
    ['strasse', 'Straße'],
    ['close-up', 'a close - up'],
    ['fog', 'castle, (fog:1.2)'],
    ['(fog:1.2)', 'castle, (fog:1.2)'],
    ['ink', '<lora:ink:0.6>'],
    ['hair', 'long_hair'],
    ['%', '100% wool'],
    ['_', 'long_hair'],
    ['(', '(fog)'],
    ['\\', 'a\\b'],
    ['🦊', 'a red🦊'],
    ['❤', 'with ❤️'],
    ['no name', 'the man with no name'],
    ['the one', 'the one ring'],
    ['直升机', '草地上停着一辆白色的直升机'],
    ['ｱｰﾁ', '石のアーチ'],
    ['кот', 'рыжий Кот'],
  ])('finds %j exactly in %j', (reference, prompt) => {
    expect(score(reference, prompt)).toBe(1);
  });

  it.each([
    ['mountain', 'sunset over mountains'],
    ['women', 'a woman'],
    ['wolves', 'a wolf'],
    ['lens', 'two lenses'],
    ['cookies', 'a cookie'],
    ['energy', 'dark energies'],
    ['pictures', 'a picture'],
    ['running', 'a dog runs'],
    ['glowing', 'a soft glow'],
    ['colours', 'vivid color'],
    ['gray', 'a grey owl'],
    ['the foggy one', 'lighthouse in fog'],
    ['nuvens', 'uma nuvem'],
    ['aviões', 'um avião'],
    ['gata preta', 'um gato preto'],
    ['lighthouse', 'a light house'],
    ['light house', 'a lighthouse'],
    ['sci-fi', 'scifi city'],
    ['4k', 'detailed, 4 k'],
    ['long hair', 'long_hair'],
    ['photoreal', 'photorealistic'],
    ['cleen', 'clean lines'],
    ['fgo', 'fog'],
    ['mountian', 'mountains'],
    ['acomodate', 'accommodate'],
    ['montanah', 'uma montanha'],
    ['mountains sunset', 'sunset over mountains'],
    ['castle high resolution', 'high resolution, a castle'],
    ['cat with a hat', 'cat in the hat'],
    ['scifi', 'sci-fi city'],
    ['the b&w photo', 'a black and white portrait'],
    ['雪地里的那只狗', '一只白色的狗在雪地里'],
    ['2 moons', 'two moons'],
    ['リンゴ', '赤いりんご'],
    ['ソファー', 'ソファで眠る猫'],
    ['白猫', '一只白色的猫'],
    ['夜晚 城市', '城市的夜晚'],
    ['黑色的猫', '一只黑色小猫和一只猫'],
  ])('finds %j loosely in %j', (reference, prompt) => {
    expect(score(reference, prompt)).toBeGreaterThanOrEqual(0.5);
    expect(score(reference, prompt)).toBeLessThan(1);
  });

  it.each([
    ['horse', 'a house'],
    ['cat', 'a car'],
    ['gato', 'um pato'],
    ['casa', 'uma cama'],
    ['carro', 'um cargo'],
    ['pecador', 'um pescador'],
    ['gato', 'a gate'],
    ['zelda', 'a zebra'],
    ['porta', 'o porto'],
    ['anime', 'an animal'],
    ['animated', 'an animal'],
    ['universe', 'university'],
    ['cares', 'a car'],
    ['evening', 'even light'],
    ['news', 'a new car'],
    ['party', 'a part'],
    ['four', 'art for all'],
    ['1984', 'in 1985'],
    ['8k', '4k'],
    ['16:9', '--ar 9:16'],
    ['(fog:1.2)', '(fog:1.4)'],
    ['red dragon', 'red car'],
    ['red dragon', 'tired knight, dragon'],
    ['red car', 'red dragon, cartoon'],
    ['open door', 'a closed door'],
    ['back alley', 'a bowling alley'],
    ['picture frame', 'a door frame'],
    ['the one with the picture frame', 'a door frame'],
    ['the one with the open door', 'a closed door'],
    ['the one with the octane render', 'high octane'],
    ['%', 'anything'],
    ['sun%', 'sunset'],
    ['c_t', 'a cat'],
    ['.*', 'a cat'],
    ['🦊', 'a 🐺'],
    ['the one with the dragon', 'the one with the castle'],
    ['the one', 'the castle'],
    ['dragon, the one with fog', 'fog'],
    ['the dragon in the picture with fog', 'fog'],
    ['fashion show', 'fashion'],
    ['used car', 'a new car'],
    ['rendered neon', 'neon'],
    ['the one with the older man', 'a young man'],
    ['the one with the man thinking', 'a man running'],
    ['有猫的那张', '有狗的那张'],
    ['3 moons', 'two moons'],
    ['the b&w photo', 'a blue scarf'],
    ['the x one', 'a fox'],
    ['白猫', '白色的沙发，黑色的猫'],
    ['white background', 'a white cat'],
    ['the one with the thai temple', 'a greek temple'],
    ['the one with the couple on the beach', 'a beach'],
    ['the one with the chess set', 'chess'],
    ["let's avoid the rain one", 'rain'],
    ['please exclude the one with rain', 'rain'],
    ['neve', 'neblina leve'],
    ['the sky was purple', 'a blue sky'],
    ['the trout as a king', 'a trout'],
    ['the one with less is more', 'less noise'],
    ['the user interface', 'a brain interface'],
    ['hand drawn', 'a hand'],
    ['先生', '生日'],
  ])('does not find %j in %j', (reference, prompt) => {
    expect(score(reference, prompt)).toBe(0);
  });

  it.each([
    'the one with the fog',
    'that fog one',
    'the fog picture',
    'fog version',
    'the fog shot',
    'show me the image that had the fog',
    'Can you pull up the render where there was fog?',
    'go back to the one with fog in it',
    "I'd like the pic featuring fog, please",
    'the fog one we made earlier',
    'the one that has fog in the picture',
    'whichever had fog',
    'the latest one with fog',
    'find fog',
    'the one showing some fog',
    'use the fog variant',
    "the one that's got fog",
    'the attempt with all the fog',
    'where is the fog image',
    'the prompt about fog',
    'the one that uses fog',
    'that earlier fog one',
    'the picture I made of the fog',
    'the one from before with the fog',
    'what about the fog one',
    'take me back to the fog version',
    'the one where you can see the fog',
    'the other one with fog',
    'the one using fog',
    'the image using fog',
    'show fog',
    'dust off the one with fog',
    'the one with the word fog',
    "let's resurrect the fog one",
    'upscale the fog one',
    "I can't find the fog one",
    "I don't recall exactly, the one with fog",
    "the fog one, but I don't remember when",
    "didn't we have one with fog?",
    "isn't it the fog one?",
    "why don't we go back to the fog one",
    "I'm not sure it was the fog one",
    'no I mean the fog one',
    'yeah no I meant the fog',
    'could I see the fog once more',
    'go ahead and select the fog',
    'not that one the one with fog',
    "I don't like this, go back to the fog one",
    'não encontro aquela com fog',
    'keep the fog version',
    'the user wants the one with the fog',
    'the client is referring to the fog image',
    'that fog one was great!',
    'use the fog one as a starting point',
    'how about the fog one',
    'can u show the fog',
    'teh one wiht fog',
    'the verison with fog',
    'no, the one with fog',
    'not that one, the fog one, if possible',
    'the one set in fog',
    'the nice one with a bit of fog',
    'the one where the prompt says fog',
    'não, a do fog',
    'aquela com fog',
    'me mostra a imagem que tinha fog',
    'a do fog',
    'volta para a versão com o fog, por favor',
    'aquela foto de fog',
    'aquela em que aparece fog',
    'a que tem fog',
    'volta pra versão fog de novo',
  ])('sees through the filler of %j', (reference) => {
    expect(score(reference, 'lighthouse, fog')).toBe(0.95);
    expect(score(reference, 'the one picture with a lighthouse in it')).toBe(0);
  });

  it.each([
    ['有水的那张', '杯子里装着水'],
    ['带春卷的那个', '盘子里的春卷'],
    ['给我看有直升机的那张图片', '一辆直升机'],
    ['请帮我找一下带有灯塔的图', '海边的灯塔'],
    ['那张灯塔的照片', '海边的灯塔'],
    ['包含灯塔的版本', '海边的灯塔'],
    ['灯塔那张', '海边的灯塔'],
    ['有没有带灯塔的', '海边的灯塔'],
    ['是不是灯塔那张', '海边的灯塔'],
    ['就用灯塔那张吧', '海边的灯塔'],
    ['提示词里包含灯塔的', '海边的灯塔'],
    ['有一座灯塔的那张', '海边的灯塔'],
    ['前に作った灯台の絵', '海辺の灯台'],
    ['灯台のやつ', '海辺の灯台'],
    ['灯台があるやつ', '海辺の灯台'],
    ['あの灯台が写っている画像を見せて', '海辺の灯台'],
    ['さっきの灯台の写真', '海辺の灯台'],
    ['猫がいるもの', '屋根の上の猫'],
    ['チーズ入りのやつ', 'チーズの皿'],
    ['the one with the sketch', 'pencil sketch'],
    ['that render one', 'octane render'],
    ['the one that says "never again"', 'a sign, never again'],
    ['the one with the back', 'seen from the back'],
    ['aquela com o barco no lago', 'um barco no lago'],
    ['aquela com mar', 'Barcos no mar'],
    ['aquela com topo', 'No topo da montanha'],
  ])('sees through the filler of %j to %j', (reference, prompt) => {
    expect(score(reference, prompt)).toBeGreaterThanOrEqual(0.95);
  });

  it.each([
    ['cat', ['a cat', 'two cats', 'a cathedral', 'delicate']],
    ['sunst', ['sunst', 'sunsts', 'sunstone', 'sunset', 'asunstar']],
    [
      'red dragon',
      ['a red dragon', 'red dragons', 'red fire dragon', 'red car, blue dragon', 'colored dragon'],
    ],
    ['the profile picture', ['a profile picture', 'a profile']],
    ['the wide shot', ['a wide shot', 'a wide river']],
    ['sunst mountain', ['sunset mountain', 'sunset mountains']],
    ['the lighthouse picture with fog', ['fog, lighthouse', 'lighthouse, cliff, night, fog']],
  ])('ranks the matches of %j', (reference, prompts) => {
    const scores = prompts.map((prompt) => score(reference, prompt));
    expect(new Set(scores).size).toBe(prompts.length);
    expect(scores).toEqual(scores.toSorted((one, other) => other - one));
    expect(scores.at(-1)).toBeGreaterThan(0);
  });

  it.each([
    ['cat', 'delicate', 0.4],
    ['peepel', 'people', 0.45],
    ['anime style', 'anime', 0.428],
    ['fog in the background', 'fog', 0.428],
    ['tree drawn in ink', 'tree in ink', 0.428],
    ['the witch that is good', 'an evil witch', 0.428],
    ['life is good', 'still life', 0.428],
    ['Please re-roll that fog', 'fog', 0.428],
    ['nucular', 'nuclear', 0.45],
    ['profissional', 'professional', 0.45],
  ])('has little faith in %j for %j', (reference, prompt, weak) => {
    expect(score(reference, prompt)).toBe(weak);
  });

  it.each([
    'the one without fog',
    'without the fog',
    'no fog',
    'the one with no fog',
    'not the foggy one',
    "the one that doesn't have fog",
    'the lighthouse without any fog',
    'lighthouse, but not fog',
    'the one without fog or rain',
    'without fog, with a lighthouse',
    'the one without fgo',
    'aquela sem fog',
    'the fog-free one',
    'lighthouse instead of fog',
    'anything but the fog',
    "I don't want the fog one",
    'not fog, just the lighthouse',
    "the one where I can't see the fog",
  ])('understands that %j wants no fog', (reference) => {
    const foggy = 'lighthouse, (fog:1.2)';
    expect(score(reference, foggy)).toBe(0);
    expect(score(reference, 'lighthouse at night', [foggy])).toBeGreaterThan(0.5);
    expect(score(reference, 'lighthouse, no fog', [foggy])).toBeGreaterThan(0.5);
    expect(score(reference, 'lighthouse --no rain, fog', [foggy])).toBeGreaterThan(0.5);
  });

  it.each([
    ['the one without fog', 'a foggy night', 'a clear night'],
    ['没有雾的那张', '雾中的灯塔', '海边的灯塔'],
    ['霧のないやつ', '霧の灯台', '海辺の灯台'],
    ['霧のやつ以外', '霧の灯台', '海辺の灯台'],
    ['雾那张以外', '雾中的灯塔', '海边的灯塔'],
    ['霧なしの灯台', '霧の灯台', '海辺の灯台'],
    ['有云的那张', '城堡，没有云', '没有人的城堡，云'],
    ['雲があるやつ', '城、雲なし', '雲 人なし'],
    ['没有云的城堡', '云，城堡', '城堡，没有云'],
    ['barcos no lago', 'barcos', 'barco no lago'],
    ['lighthouse no fog', 'lighthouse, fog', 'lighthouse'],
    ['without the red car', 'a red car', 'a red door'],
    ['not quite, the one with fog', 'a tower', 'fog'],
    ['not really, the one with fog', 'a tower', 'fog'],
    ['the one with fog', 'lighthouse without fog', 'no people, fog'],
  ])('reads %j as against %j and for %j', (reference, against, fitting) => {
    expect(score(reference, against, [fitting])).toBe(0);
    expect(score(reference, fitting, [against])).toBeGreaterThan(0.5);
  });

  it('takes quoted text as it stands', () => {
    expect(score('"without fog"', 'lighthouse')).toBe(0);
    expect(score('"the fog picture"', 'fog')).toBe(0);
    expect(score('"the fog was great"', 'fog')).toBe(0);
    expect(score('"et over mou"', 'sunset over mountains')).toBe(0.4);
  });
});
