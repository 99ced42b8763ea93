import type { Command } from 'commander';

export const KEYS_COMMANDS: (() => Command)[] = [];
