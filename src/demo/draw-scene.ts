import type { Dimensions } from '../diff/recipe.js';
import { textPlate } from '../images/stroke-text.js';

const PALETTES = {
  day: {
    sky: ['#3d8fdc', '#cdebfa'],
    sea: ['#3f93c4', '#14527f'],
    rock: '#6d6258',
    grass: '#5f9a4c',
    wall: '#fbf8f1',
  },
  sunset: {
    sky: ['#47307a', '#ffb05c'],
    sea: ['#d9795a', '#33295e'],
    rock: '#3d2b3d',
    grass: '#55503f',
    wall: '#ffe3c8',
  },
  night: {
    sky: ['#060b24', '#22386b'],
    sea: ['#1b3160', '#050a1e'],
    rock: '#11162b',
    grass: '#172b33',
    wall: '#b4c0dc',
  },
} as const;

type Palette = (typeof PALETTES)[keyof typeof PALETTES];

/** An SVG of the lighthouse, showing whatever the prompt says of the hour, the boat and the fog. */
export function drawScene(prompt: string, { width, height }: Dimensions): string {
  const hour = prompt.includes('night') ? 'night' : prompt.includes('sunset') ? 'sunset' : 'day';
  const palette = PALETTES[hour];
  const sail = /(\w+) sailboat/.exec(prompt)?.[1];
  const fog = Number(/\(fog:([\d.]+)\)/.exec(prompt)?.[1] ?? 0);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 768 512">
    ${gradient('sky', palette.sky)}${gradient('sea', palette.sea)}
    <rect width="768" height="330" fill="url(#sky)"/>
    ${prompt.includes('starry') ? stars() : ''}
    ${prompt.includes('moon') ? orb(600, 100, 36, '#f4f1de') : ''}
    ${hour === 'day' ? orb(620, 90, 34, '#fff7d1') : ''}
    ${hour === 'sunset' ? orb(470, 312, 54, '#ffe9a8') : ''}
    <rect y="330" width="768" height="182" fill="url(#sea)"/>
    ${waves()}${lighthouse(palette, hour !== 'day')}
    ${sail ? sailboat(sail === 'red' ? '#d8262f' : '#ffd23f') : ''}
    ${fog > 0 ? fogBanks(fog) : ''}
    ${textPlate('ILLUSTRATION', 14, 474, 24)}
  </svg>`;
}

function gradient(id: string, [top, bottom]: readonly [string, string]): string {
  return `<linearGradient id="${id}" x2="0" y2="1"><stop stop-color="${top}"/><stop offset="1" stop-color="${bottom}"/></linearGradient>`;
}

function orb(x: number, y: number, radius: number, colour: string): string {
  return [2.1, 1.5, 1]
    .map(
      (scale) =>
        `<circle cx="${x}" cy="${y}" r="${radius * scale}" fill="${colour}" opacity="${scale === 1 ? 1 : 0.12}"/>`,
    )
    .join('');
}

/** `count` shapes at points spread evenly but irregularly over the unit square. */
function scatter(count: number, shape: (x: number, y: number, turn: number) => string): string {
  return Array.from({ length: count }, (_, turn) =>
    shape((turn * 0.618034) % 1, (turn * turn * 0.414214) % 1, turn),
  ).join('');
}

function stars(): string {
  return scatter(
    110,
    (x, y, turn) =>
      `<circle cx="${x * 768}" cy="${y * 290}" r="${0.7 + (turn % 3) * 0.45}" fill="#fff"/>`,
  );
}

function waves(): string {
  return scatter(
    46,
    (x, y) =>
      `<rect x="${x * 768}" y="${338 + y * 165}" width="${18 + y * 50}" height="2" rx="1" fill="#fff" opacity=".2"/>`,
  );
}

function lighthouse({ rock, grass, wall }: Palette, isLit: boolean): string {
  return `${isLit ? '<path d="M170 122L768 30V190Z" fill="#fff3b0" opacity=".2"/>' : ''}
    <path d="M0 286L120 272L250 282L282 330L270 368L322 420L340 512H0Z" fill="${rock}"/>
    <path d="M0 280L120 264L246 276L262 298L130 292L0 304Z" fill="${grass}"/>
    <path d="M142 280L154 140H186L198 280Z" fill="${wall}"/>
    <path d="M151.4 170H188.6L190.7 195H149.3ZM146.7 225H193.3L195.4 250H144.6Z" fill="#b8323a"/>
    <rect x="158" y="110" width="24" height="26" fill="${isLit ? '#ffe97a' : '#bfe0ee'}"/>
    <path d="M152 111L170 90L188 111ZM147 135H193V142H147ZM164 280V260H176V280Z" fill="#252433"/>`;
}

function sailboat(colour: string): string {
  return `<path d="M600 290V392H538ZM607 308L650 392H607Z" fill="${colour}"/>
    <path d="M530 399H660L640 420H550ZM601 284H605V399H601Z" fill="#241b2b"/>`;
}

function fogBanks(weight: number): string {
  return `<filter id="soft" y="-50%" height="200%"><feGaussianBlur stdDeviation="20"/></filter>
    <g fill="#ece6ee" filter="url(#soft)" opacity="${weight * 0.6}">
      <ellipse cx="520" cy="330" rx="380" ry="${60 * weight}"/>
      <ellipse cx="160" cy="270" rx="300" ry="${42 * weight}"/>
      <ellipse cx="380" cy="440" rx="460" ry="${36 * weight}"/>
    </g>`;
}
