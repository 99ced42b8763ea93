import { Collapsible } from '../controls/collapsible.js';

/** Shorter values are not measured: a comparison can have thousands of them. */
const MAY_BE_LONG = 100;

export function SettingValue({ text }: { text?: string }) {
  if (text === undefined) return <i class="quiet">not set</i>;
  return text.length > MAY_BE_LONG ? <Collapsible height={54}>{text}</Collapsible> : <>{text}</>;
}
