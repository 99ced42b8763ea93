import type { Command } from 'commander';

export const ARCHIVE_COMMANDS: (() => Command)[] = [];
