/** The types of the items that hold EXIF and XMP. */
const TAG_ITEM = /^(?:Exif|mime)$/;

/** The boxes of an ISO media file, or of a box that holds others, as their types and contents. */
function boxesIn(bytes: Buffer): [type: string, content: Buffer][] {
  const boxes: [string, Buffer][] = [];
  for (let at = 0; at + 8 <= bytes.length;) {
    // A size below 8 stands for "to the end" or "in 64 bits", and no box that we need comes after it.
    const size = bytes.readUInt32BE(at);
    const end = size < 8 ? bytes.length : at + size;
    boxes.push([bytes.toString('latin1', at + 4, at + 8), bytes.subarray(at + 8, end)]);
    at = end;
  }
  return boxes;
}

/**
 * The encoded pixels of a still AVIF, without its tags. Undefined for an animation, whose frames
 * are no items. It throws a RangeError for a file that is cut short.
 */
export function avifPixels(file: Buffer): Buffer[] | undefined {
  const top = new Map(boxesIn(file));
  const meta = new Map(boxesIn(top.get('meta')?.subarray(4) ?? Buffer.alloc(0)));
  const [list, locations] = [meta.get('iinf'), meta.get('iloc')];
  if (!list || !locations || top.has('moov')) return undefined;
  const tagIds = boxesIn(list.subarray(list[0] === 0 ? 6 : 8)).flatMap(([, item]) => {
    const idBytes = item[0] === 2 ? 2 : 4;
    const type = item.toString('latin1', 6 + idBytes, 10 + idBytes);
    return TAG_ITEM.test(type) ? item.readUIntBE(4, idBytes) : [];
  });
  const extents = extentsIn(locations).filter(({ id }) => !tagIds.includes(id));
  const total = extents.reduce((sum, { length }) => sum + length, 0);
  if (total === 0 || total > file.length) return undefined;
  return extents.map(({ start, length }) => file.subarray(start, start + length));
}

/** Reads an `iloc` box: where in the file each item's bytes are. */
function extentsIn(box: Buffer): { id: number; start: number; length: number }[] {
  let at = 0;
  const next = (bytes: number): number => {
    let value = 0;
    for (let left = bytes; left > 0; left--) value = value * 256 + box.readUInt8(at++);
    return value;
  };
  const [version, , sizes, moreSizes] = [next(1), next(3), next(1), next(1)];
  const idBytes = version < 2 ? 2 : 4;
  const extents = [];
  for (let items = next(idBytes); items > 0 && extents.length < box.length; items--) {
    const [id, method] = [next(idBytes), version > 0 ? next(2) : 0];
    const [, base] = [next(2), next(moreSizes >> 4)];
    for (let count = next(2); count > 0; count--) {
      next(version > 0 ? moreSizes & 15 : 0);
      const [start, length] = [base + next(sizes >> 4), next(sizes & 15)];
      // The other methods place a few bytes inside the `meta` box, such as the size of a grid.
      extents.push({ id, start, length: method === 0 ? length : 0 });
    }
  }
  return extents;
}
