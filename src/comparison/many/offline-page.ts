import { hash } from 'node:crypto';
import type { CaptionedFrame, Grid } from '../../images/drawing/captioned-sheet.js';
import { escapeMarkup } from '../../platform/text/escape-markup.js';

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 1200px; margin: auto; padding: 16px; overflow-wrap: anywhere; }
h1 { font-size: 20px; }
img { display: block; width: 100%; }
#stage { position: relative; height: min(75vh, 100vw); --at: 50%; }
#stage > *, #stage::after { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; }
#stage img { object-fit: contain; background: Canvas; }
#right-picture { clip-path: inset(0 0 0 var(--at)); }
#stage::after { content: ''; left: var(--at); width: 2px; background: #fff; outline: 1px solid #0008; pointer-events: none; }
#stage:has(:focus-visible)::after { outline: 3px solid Highlight; }
#slider { opacity: 0; cursor: ew-resize; appearance: none; }
#slider::-webkit-slider-thumb { appearance: none; width: 1px; height: 75vh; }
#slider::-moz-range-thumb { width: 1px; height: 75vh; border: 0; }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; margin: 12px 0 32px; }
.all { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr)); gap: 24px 16px; }
table { width: 100%; table-layout: fixed; border-spacing: 8px; }
td { vertical-align: top; }
figure, dl, dd { margin: 0; }
select { max-width: 100%; font: inherit; }
dl div { display: flex; gap: 0.5em; }
dt { flex: none; max-width: 50%; opacity: 0.7; }
`;

/** The script is the same in every file, as it takes the pictures and captions from the page. */
const SCRIPT = `
const byId = (id) => document.getElementById(id);
const figures = [...document.querySelectorAll('figure')].filter((each) => each.querySelector('img'));
for (const [place, side] of ['left', 'right'].entries()) {
  const choice = byId(side);
  const show = () => {
    const figure = figures[choice.selectedIndex];
    const { src, alt } = figure.querySelector('img');
    Object.assign(byId(side + '-picture'), { src, alt });
    byId(side + '-caption').replaceChildren(figure.querySelector('dl').cloneNode(true));
  };
  for (const figure of figures) choice.add(new Option(figure.querySelector('b').textContent));
  choice.selectedIndex = place;
  choice.addEventListener('change', show);
  show();
}
byId('slider').addEventListener('input', ({ target }) => {
  byId('stage').style.setProperty('--at', target.value + '%');
});
byId('pair').hidden = false;
`;

const SLIDER = `<section id="pair" hidden>
<div id="stage"><img id="left-picture" alt=""><img id="right-picture" alt="">
<input id="slider" type="range" min="0" max="100" value="50" autocomplete="off" aria-label="Divider between the two pictures"></div>
<div class="sides">
<div><label>Left <select id="left"></select></label><div id="left-caption"></div></div>
<div><label>Right <select id="right"></select></label><div id="right-caption"></div></div>
</div></section>`;

const hashOf = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;

/** The file can load nothing, and run nothing but its own script. */
const POLICY = `default-src 'none'; img-src data:; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}`;

/** One HTML file that holds its pictures, and a slider if there are two to slide between. */
export function offlinePage(rows: Grid<CaptionedFrame>, isSweep: boolean): string {
  const frames = rows.flat().filter((frame) => frame !== undefined);
  const hasPair = frames.filter(({ picture }) => picture).length >= 2;
  const title = `${frames.length} pictures compared`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${hasPair ? SLIDER : ''}
${isSweep ? tableOf(rows) : `<section class="all">${frames.map(figureOf).join('\n')}</section>`}
</main>
${hasPair ? `<script>${SCRIPT}</script>` : ''}
</body>
</html>
`;
}

function tableOf(rows: Grid<CaptionedFrame>): string {
  const cellOf = (frame?: CaptionedFrame): string => `<td>${frame ? figureOf(frame) : ''}</td>`;
  return `<table>${rows.map((row) => `<tr>${row.map(cellOf).join('')}</tr>`).join('\n')}</table>`;
}

function figureOf({ heading, lines, picture }: CaptionedFrame): string {
  const image = picture
    ? `<img alt="Picture ${escapeMarkup(heading)}" src="data:${picture.mimeType};base64,${picture.bytes.toString('base64')}">`
    : '<p>No picture</p>';
  const rows = lines.map(
    ({ name, text }) =>
      `<div><dt dir="auto">${escapeMarkup(name)}</dt><dd dir="auto">${escapeMarkup(text)}</dd></div>`,
  );
  return `<figure>${image}<figcaption><b>${escapeMarkup(heading)}</b><dl>${rows.join('')}</dl></figcaption></figure>`;
}
