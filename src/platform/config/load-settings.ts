import { readEnvironment } from './environment.js';
import { parseSettings } from './parse-settings.js';
import type { Settings } from './settings.js';

export function loadSettings({ serving = false } = {}): Settings {
  return parseSettings(readEnvironment({ serving }), { serving });
}
