import { storedValue } from '../state/stored-value.js';

const choice = storedValue('pentimento.theme');

function applyTheme(): void {
  document.documentElement.dataset.theme = choice.get() ?? 'system';
}

/** Switching back to what the system shows lets the page follow the system again. */
export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (choice.get() ?? system) === 'dark' ? 'light' : 'dark';
  choice.set(next === system ? null : next);
  applyTheme();
}

applyTheme();
choice.watch(applyTheme);
