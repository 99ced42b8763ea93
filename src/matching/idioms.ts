/** Turns of phrase whose words would describe a picture anywhere else, with what each comes to. */
const IDIOMS: [idiom: RegExp, plain: string][] = [
  // Said before or after the reference, often to take back the last one.
  [
    /^\s*(?:(?:no|nope|n[aã]o|sorry|oops|wait|hi|hello|desculpa|not (?:that|this) one|不对|不是这张|いや|違う)(?: wait)? ?[,.!，。、]\s*)+(?=\S)/iu,
    '',
  ],
  [/, ?(?:if (?:possible|you can)|not sure which(?: one)?|se (?:poss[ií]vel|puder))\W*$/iu, ''],
  [/\bfrom (?:last (?:night|week|month|time)|this (?:morning|afternoon|evening))\b/giu, 'earlier'],

  [/\b(?:can['’]t|cannot|won['’]t)\b/giu, 'do not'],
  [/n['’]t\b/giu, ' not'],
  [/\b([a-z]+)-free\b/giu, ', without $1,'],
  [
    /\b(?:w\/o|instead of|(?:any|every)(?:thing| ?one)? but|qualquer uma? menos|(?:rather|other) than|(?:apart|aside) from|before (?:i|we|you) (?:added|put in)|before adding|(?:got rid of|(?:took|taken|left) out)(?= the\b)|(?:em vez|ao inv[eé]s) d[eoa]s?|antes de (?:adicionar|colocar))\b/giu,
    'without',
  ],

  [/\bthe (?:step|round|pass) (?=with\b|where\b|that\b)/giu, 'the one '],
  [
    /\b(?:nice|good|great|cool|better|best|weird|funny|same) (?=(?:one|version) (?:with|where|that)\b)/giu,
    '',
  ],
  [
    /(?<=\b(?:one|version|image|picture) )(?:that (?:looks|takes place)|full of)\b(?: like\b)?/giu,
    'with',
  ],
  [
    /(?<=\b(?:one|version|image|picture) with )(?:(?:some|a) (?:kind|sort)|a (?:bit|lot|bunch|couple|touch|hint)) of\b/giu,
    '',
  ],
  [/\bthe (?:text|term|tag|words) (?=["'“‘])/giu, ''],
  [/(?<=\b(?:made|built|carved) )out of\b/giu, 'of'],
  [/(?<=\b(?:can|could|do) )u\b/giu, 'you'],
  [/['’]s got\b/giu, ' has'],
  [/\b(?:de novo|(?:outra|mais uma) vez|once more|one more time)\b/giu, 'again'],
  // A question, not a negation: "is there…".
  [/有没有|有沒有|是不是|能不能|要不要/gu, '请 '],
  [/\ba partir d(?=[aeo]s?\b)/giu, 'd'],
  [/\b(?:is|are|was|were) present\b/giu, 'is'],
  [/\ba gente\b(?= (?:fez|gerou|criou|colocou|usou))/giu, 'eu'],
  [/以(.{1,20}?)为(?:主题|背景)的/gu, '有$1的'],
  [/(?<=[有带])一?[个座只辆条](?=.{1,20}的[那这图])/gu, ''],
];

export function inPlainWords(text: string): string {
  return IDIOMS.reduce((so, [idiom, plain]) => so.replace(idiom, plain), text);
}
