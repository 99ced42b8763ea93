import { Folded } from '../controls/folded.js';

/** Shorter values are not measured: a comparison can have thousands of them. */
const MAY_BE_LONG = 100;

export function SettingValue({ text }: { text?: string }) {
  if (text === undefined) return <i class="quiet">not set</i>;
  return text.length > MAY_BE_LONG ? <Folded height={54}>{text}</Folded> : <>{text}</>;
}
