const DOUBLE_CLICK = { ms: 500, pixels: 8 };

/**
 * The first half of a double click can put another button under the pointer, such as the next
 * iteration's Erase. The user has not seen that one, so the second half must not press it.
 */
export function ignoreStrayClicks(): void {
  let last: { click: MouseEvent; button: Element } | undefined;
  const listener = (click: MouseEvent): void => {
    const button = click.target instanceof Element && click.target.closest('button');
    const isByKeyboard = click.detail === 0;
    if (!button || isByKeyboard) return;
    if (last && last.button !== button && isDouble(last.click, click)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = { click, button };
    }
  };
  addEventListener('click', listener, { capture: true });
}

const isDouble = (first: MouseEvent, second: MouseEvent): boolean =>
  second.timeStamp - first.timeStamp < DOUBLE_CLICK.ms &&
  Math.hypot(second.x - first.x, second.y - first.y) < DOUBLE_CLICK.pixels;
