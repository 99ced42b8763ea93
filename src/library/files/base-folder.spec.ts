import { posix, win32 } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { commonFolder, NO_COMMON_FOLDER, pathBelow } from './base-folder.js';

/** Windows paths are written with forward slashes here, to spare the escapes. */
const windows = (path) => path.replaceAll('/', '\\');

describe('commonFolder', () => {
  it.each([
    [['/a/b', '/a/b/c'], '/a/b'],
    [['/a/bc', '/a/b'], '/a'],
    [['/a/b', '/a/b/..c'], '/a/b'],
    [['/a', '/b'], '/'],
  ])('finds the folder that holds %j', (folders, common) => {
    expect(commonFolder(folders, posix)).toBe(common);
  });

  it.each([
    [['C:/Art/a', 'c:/art/b'], 'C:/Art'],
    [['C:/a', 'C:/b'], 'C:/'],
    [['//nas/art/a', '//NAS/art/b/c'], '//nas/art/'],
    [['//nas/art', '//nas/art/b'], '//nas/art/'],
    [['//nas/art/a', '//nas/backup/a'], NO_COMMON_FOLDER],
    [['//nas/art/a', '//studio/art/a'], NO_COMMON_FOLDER],
    [['C:/a', 'D:/a'], NO_COMMON_FOLDER],
    [['C:/a', '//nas/art/a', 'C:/a/b'], NO_COMMON_FOLDER],
    [['//?/C:/a', '//?/D:/a'], NO_COMMON_FOLDER],
  ])('on Windows, gives for %j %j', (folders, common) => {
    expect(commonFolder(folders.map(windows), win32)).toBe(windows(common));
  });
});

describe('pathBelow', () => {
  it.each([
    ['C:/art', 'C:/art/castle/1.png', 'castle/1.png'],
    ['//nas/art/', '//nas/art/castle/1.png', 'castle/1.png'],
    [NO_COMMON_FOLDER, 'D:/art/1.png', 'D/art/1.png'],
    [NO_COMMON_FOLDER, '//nas/art/1.png', 'nas/art/1.png'],
  ])('on Windows, from %j, gives %j as %j', (base, target, below) => {
    expect(pathBelow(windows(base), windows(target), win32)).toBe(below);
  });

  it('keeps a backslash that is part of a name', () => {
    expect(pathBelow('/art', '/art/a\\b/1.png', posix)).toBe('a\\b/1.png');
  });
});
