import type { Recipe } from '../../generators/recipe.js';
import { textPlate } from '../../images/drawing/stroke-text.js';

const PALETTES = {
  day: {
    sky: ['#2f7fd1', '#7dbdec', '#e3f3f8'],
    sea: ['#7cc0d8', '#2b82b3', '#124a75'],
    headland: '#8fb7cf',
    cloud: '#ffffff',
    rock: ['#8a7a6a', '#5f544d'],
    grass: '#6aa44f',
    wall: '#fbf8f1',
  },
  sunset: {
    sky: ['#33286b', '#c0587e', '#ffc074'],
    sea: ['#f0a070', '#8a4a78', '#262254'],
    headland: '#a85a78',
    cloud: '#ffb08f',
    rock: ['#553349', '#2f2138'],
    grass: '#5d5a3c',
    wall: '#ffe3c8',
  },
  night: {
    sky: ['#040820', '#101e4a', '#2c4a80'],
    sea: ['#27447a', '#101f47', '#040818'],
    headland: '#172a56',
    cloud: '#2b3f73',
    rock: ['#1a2240', '#0b1024'],
    grass: '#1b343c',
    wall: '#b4c0dc',
  },
} as const;

type Palette = (typeof PALETTES)[keyof typeof PALETTES];

/**
 * An SVG of the lighthouse, showing whatever the prompt says. That of an edit is its source's
 * prompt followed by its instruction.
 * The subjects stand near the middle, where a square thumbnail keeps them.
 */
export function drawScene({ prompt, parameters, dimensions }: Recipe): string {
  const { width, height } = dimensions;
  const hour = prompt.includes('night') ? 'night' : prompt.includes('sunset') ? 'sunset' : 'day';
  const palette = PALETTES[hour];
  const sail = /(\w+) sailboat/.exec(prompt)?.[1];
  const fog = Number(/\(fog:([\d.]+)\)/.exec(prompt)?.[1] ?? 0);
  const hasBalloon = prompt.includes('balloon') && !prompt.includes('remove the balloon');
  const stripes = prompt.includes('green') ? '#1f8a5b' : '#b8323a';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 768 512">
    ${gradient('sky', palette.sky)}${gradient('sea', palette.sea)}
    <rect width="768" height="331" fill="url(#sky)"/>
    ${prompt.includes('starry') ? stars() : ''}
    ${prompt.includes('moon') ? orb(470, 96, 32, '#f4f1de') : ''}
    ${hour === 'day' ? orb(560, 84, 30, '#fffbe0') : ''}
    ${hour === 'sunset' ? orb(440, 308, 50, '#ffefb8') : ''}
    ${prompt.includes('rainbow') ? rainbow(Number(parameters.cfgScale)) : ''}
    ${background(palette)}
    <rect y="330" width="768" height="182" fill="url(#sea)"/>
    ${waves()}
    ${prompt.includes('moon') ? glitter(470, '#f4f1de') : ''}
    ${hour === 'sunset' ? glitter(440, '#ffe2a0') : ''}
    ${cliff(palette)}${lighthouse(palette, stripes, hour !== 'day')}
    ${hasBalloon ? balloon() : ''}
    ${sail ? sailboat(sail === 'red' ? '#d8262f' : '#ffd23f') : ''}
    ${fog > 0 ? fogBanks(fog) : ''}
    ${textPlate('ILLUSTRATION', 56, 478, 18)}
  </svg>`;
}

function gradient(id: string, colours: readonly string[]): string {
  const stops = colours.map(
    (colour, at) => `<stop offset="${at / (colours.length - 1)}" stop-color="${colour}"/>`,
  );
  return `<linearGradient id="${id}" x2="0" y2="1">${stops.join('')}</linearGradient>`;
}

/** Stops from a colour to nothing. */
function fading(colour: string): string {
  return `<stop stop-color="${colour}"/><stop offset="1" stop-color="${colour}" stop-opacity="0"/>`;
}

function orb(x: number, y: number, radius: number, colour: string): string {
  return `<radialGradient id="glow">${fading(colour)}</radialGradient>
    <circle cx="${x}" cy="${y}" r="${radius * 3.2}" fill="url(#glow)" opacity=".45"/>
    <circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
}

/** `count` shapes at points spread evenly but irregularly over the unit square. */
function scatter(count: number, shape: (x: number, y: number, index: number) => string): string {
  return Array.from({ length: count }, (_, index) =>
    shape((index * 0.618034) % 1, (index * index * 0.414214) % 1, index),
  ).join('');
}

function stars(): string {
  return scatter(
    170,
    (x, y, index) =>
      `<circle cx="${x * 768}" cy="${y * 290}" r="${0.6 + (index % 3) * 0.4}" fill="#fff" opacity="${1 - y * 0.7}"/>`,
  );
}

function background({ cloud, headland }: Palette): string {
  return `<path d="M40 190H170M84 202H206M500 226H660M566 238H730M610 176H700M330 256H410" stroke="${cloud}" stroke-width="9" stroke-linecap="round" opacity=".45"/>
    <path d="M560 331L626 314L660 318L712 296L768 304V331Z" fill="${headland}"/>`;
}

function waves(): string {
  return scatter(
    60,
    (x, y) =>
      `<rect x="${x * 768}" y="${338 + y * 165}" width="${14 + y * 50}" height="1.5" rx="1" fill="#fff" opacity=".14"/>`,
  );
}

function glitter(centre: number, colour: string): string {
  return scatter(16, (x, y, index) => {
    const width = 90 - index * 3 - y * 36;
    return `<rect x="${centre - width / 2 + (x - 0.5) * 26}" y="${334 + index * (5 + index / 4)}" width="${width}" height="2.5" rx="1" fill="${colour}" opacity="${0.8 - index / 22}"/>`;
  });
}

function cliff({ rock: [lit, shaded], grass }: Palette): string {
  return `<path d="M0 290L190 272L316 284L338 330L328 366L366 424L360 462L392 512H0Z" fill="${lit}"/>
    <path d="M0 290L286 286L300 340L262 384L306 436L282 512H0ZM328 366L366 424L334 410ZM396 478L412 458L436 482Z" fill="${shaded}"/>
    <path d="M0 282Q170 252 312 276L326 298Q170 284 0 310Z" fill="${grass}"/>`;
}

function lighthouse({ wall }: Palette, stripes: string, isLit: boolean): string {
  const pane = isLit ? '#ffe97a' : '#bfe0ee';
  const beam = `<linearGradient id="beam">${fading('#fff3b0')}</linearGradient>
    <path d="M240 120L768 50V190Z" fill="url(#beam)" opacity=".5"/>`;
  return `${isLit ? beam : ''}
    <path d="M212 280L224 140H256L268 280ZM152 280V250H204V280Z" fill="${wall}"/>
    <path d="M221.4 170H258.6L260.7 195H219.3ZM216.7 225H263.3L265.4 250H214.6ZM146 251L160 232H196L210 251Z" fill="${stripes}"/>
    <path d="M212 280L224 140H234L229 280Z" opacity=".16"/>
    <path d="M228 110H252V136H228ZM162 258H172V269H162ZM184 258H194V269H184Z" fill="${pane}"/>
    <path d="M222 111L240 90L258 111ZM217 135H263V142H217ZM235 280V262H247V280ZM239 110H241V136H239Z" fill="#252433"/>`;
}

function sailboat(colour: string): string {
  return `<path d="M566 286V392H504Q522 330 566 286ZM573 304Q606 344 614 392H573Z" fill="${colour}"/>
    <path d="M520 427H602M536 435H590M550 443H578" stroke="${colour}" stroke-width="3" stroke-linecap="round" opacity=".4"/>
    <path d="M496 399H626L606 420H516ZM567 280H571V399H567Z" fill="#241b2b"/>`;
}

function balloon(): string {
  return `<path d="M430 92C484 92 490 158 442 200H418C370 158 376 92 430 92Z" fill="#f2762e"/>
    <path d="M430 92C452 96 454 158 435 200H425C406 158 408 96 430 92Z" fill="#ffe3a3"/>
    <path d="M419 200L423 214M441 200L437 214" stroke="#4a3426" stroke-width="1.5"/>
    <rect x="421" y="213" width="18" height="13" rx="2" fill="#7a5233"/>`;
}

/** Stronger guidance makes it bolder, as it makes a model follow a prompt more strictly. */
function rainbow(cfgScale: number): string {
  const width = 4 + cfgScale / 2;
  const bands = ['#e5383b', '#f7922a', '#ffdd3c', '#43b05c', '#2f6fe0', '#7a45c2'].map(
    (colour, at) =>
      `<path d="M${240 + at * width} 331a1 1 0 0 1 ${440 - 2 * at * width} 0" stroke="${colour}"/>`,
  );
  return `<g fill="none" stroke-width="${width}" opacity="${cfgScale / 13}">${bands.join('')}</g>`;
}

function fogBanks(weight: number): string {
  const banks = scatter(
    9,
    (x, y) =>
      `<ellipse cx="${x * 768}" cy="${270 + y * 170}" rx="380" ry="${24 + 44 * weight}" opacity="${weight * 0.45}"/>`,
  );
  return `<radialGradient id="fog">${fading('#efe6ee')}</radialGradient>
    <rect width="768" height="512" fill="#e4d8e6" opacity="${weight * 0.25}"/>
    <g fill="url(#fog)">${banks}</g>`;
}
