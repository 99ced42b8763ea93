const BETWEEN_WORDS = /(?<=[_./])|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/** A browser sees one word in `CLIPTextEncode` or `clip_skip`, and would break it anywhere. */
export function SettingName({ name }: { name: string }) {
  return (
    <th scope="row">
      {name.split(BETWEEN_WORDS).map((word, at) => [at > 0 && <wbr key={at} />, word])}
    </th>
  );
}
