const FRAME = /^ {4}at .*:\d+:\d+\)?$/;
/** An error's name, and its message up to where drivers and Node begin to quote a value. */
const HEADLINE = /^(\w+( \[\w+\])?: )?(E[A-Z]+: )?[\w ,.-]{0,120}/;

/** A stack without the input that its message may quote, such as a prompt or a file's name. */
export function redactStack(stack: string): { cause: string; stack: string[] } {
  return {
    cause: HEADLINE.exec(stack)?.[0].trim() ?? '',
    stack: stack
      .split('\n')
      .filter((line) => FRAME.test(line))
      .map((line) => line.trim()),
  };
}
