import { endOfJson } from '../json-fields.js';

// Both edit the text, as parsing and printing would round 64-bit seeds and turn `1.0` into `1`.

/** Python writes a bare `NaN` or `Infinity`, which other parsers refuse. */
export function strictJson(text: string): string {
  const tokens = /"|NaN|Infinity/g;
  let [strict, copied] = ['', 0];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    if (match[0] === '"') {
      tokens.lastIndex = endOfJson(text, match.index);
    } else {
      strict +=
        text.slice(copied, match.index) + (match[0] === 'NaN' ? 'null' : String(Number.MAX_VALUE));
      copied = tokens.lastIndex;
    }
  }
  return strict + text.slice(copied);
}

/** ComfyUI takes a node's `is_changed` on trust, and so would serve a stale result from its cache. */
export function withoutIsChanged(graph: string): string {
  const tokens = /"is_changed"\s*:\s*|["{}]/g;
  const rest = /[^,}]*(,\s*)?/y;
  const kept: string[] = [];
  let [copied, depth] = [0, 0];
  for (let match = tokens.exec(graph); match; match = tokens.exec(graph)) {
    const [token] = match;
    if (token === '{') depth++;
    else if (token === '}') depth--;
    else if (token === '"') tokens.lastIndex = endOfJson(graph, match.index);
    else if (depth === 2) {
      rest.lastIndex = endOfJson(graph, tokens.lastIndex);
      const isLast = !rest.exec(graph)?.[1];
      const before = graph.slice(copied, match.index);
      kept.push(isLast ? before.trimEnd().replace(/,$/, '') : before);
      copied = tokens.lastIndex = rest.lastIndex;
    }
  }
  return kept.join('') + graph.slice(copied);
}
