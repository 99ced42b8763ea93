import { stem } from 'porter2';

const NEGATED_AUXILIARIES = `don't doesn't didn't isn't wasn't aren't weren't can't cannot won't
  couldn't wouldn't shouldn't haven't hasn't hadn't dont doesnt didnt isnt wasnt cant`;

/** Each of the first words with each of the second. */
const pairs = (first: string, second: string): string =>
  first.replace(/\S+/g, (word) => second.replace(/\S+/g, `${word}$&`));
const SOURCE = 'parent source basis base starting origin precursor predecessor';
const SOURCES = `${SOURCE} ${pairs(SOURCE, '_point _image _picture')}`;
const PARENT = `${pairs(SOURCES, '_of _for')} grandparent_of led_to`;
const EDITS = 'edits editing retouching changes tweaks fixes';
const ORIGIN = 'from branched_off branches_off forked_off based_off';
const PROMPTLY = 'right straight directly immediately';
const JUST_BEFORE = pairs(PROMPTLY, '_before _preceding');
const JUST_AFTER = pairs(PROMPTLY, '_after _following');
const AT_FIRST =
  'originally initially at_first at_the_start at_the_beginning to_start_with to_begin_with';

export const ENGLISH = {
  code: 'en' as const,
  stem,
  endings: {
    gerund: /..ing$/,
    done: /.[^e]ed$/,
    manner: /...ly$/,
    nominal: /(?:ion|ance|al|ment)$/,
    altering: /^re.{3}|(?:en|i[sz]|ifi)ed$/,
  },
  numbers: `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen`,
  tens: 'twenty thirty forty fifty sixty seventy eighty ninety',
  ordinals: 'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
  words: {
    negation: `no not without w/o sans minus except excluding lacking lacks nor neither never
      instead_of rather_than other_than apart_from anything_but avoid exclude ${NEGATED_AUXILIARIES}`,
    trailingNegation: 'gone missing off -free',
    before: `before b4 until till ${JUST_BEFORE} prior_to ahead_of preceding preceded undo ${PARENT}`,
    after: `after ${JUST_AFTER} following followed`,
    speaker: "i we you u let's lets let_me lemme im ive",
    possessive: 'my our your',
    determiner: `a an the that this those these some any each every all both either another other such
      his her their its a_bit_of a_lot_of lots_of some_kind_of a_couple_of`,
    picture: `one ones version versions iteration iterations image images img picture pictures pic
      pics prompt prompts variant variants variation variations attempt attempts generation
      generations gen result results output outputs thing things stuff edit edits`,
    medium: `photo photos photograph shot shots render renders rendering drawing painting illustration
      artwork piece scene draft take try revision sketch design file entry option run batch batches work
      step concept experiment idea moment view`,
    link: `with w w/ of has had have having featuring features featured showing shows containing
      contains including includes depicting depicts mentioning mentions says the_word the_words about using uses plus
      based_on built_on`,
    relative: 'that where when which whichever what whatever who whose while why how once',
    auxiliary: `is are was were be been being am do does did can could will would shall should may
      might must got gets went gonna wanna gotta ${NEGATED_AUXILIARIES}`,
    pronoun: `it they them he she him there here something anything everything nothing someone
      anyone somewhere anywhere everywhere none else itself mine ours`,
    preposition: `in on at by into onto as via ${ORIGIN}`,
    conjunction: 'and or n & +',
    subordinator:
      'but so because cause since if unless whether though although than then for to like',
    particle: 'back up down out over around away along ahead way_up way_down',
    adverb: `just only also again still yet too very really quite even ever already always almost
      now maybe perhaps probably at_the_same_time at_once once_more one_more_time so_far after_all last_time actually possible together anyway instead more most much less kinda
      sorta all_the_way earlier previously ${AT_FIRST} recently ago visible exactly specifically overall`,
    interjection: `me us please pls plz thanks thank thx cheers sorry hey hi hello yo ok okay k yes
      yeah yep nope nah oh ah ugh um umm uh hm hmm wait well lol haha btw tbh imo honestly ? !`,
    joiner: "'s 'd 'll 're 've 'm",
    // These classes have no words in English, or are given by a rule.
    ...{ punctuation: '', gerund: '', manner: '', nominal: '', altering: '' },
    ...{ agoBefore: '', nth: '' },
    bracket: `( ) " ' : # ~ @`,
    article: 'a an the',
    indefinite: 'a an some another',
    any: 'any anything every everything all',
    quote: '"',
    hyphen: '-',
    tilde: '~',

    // Verbs, of which `request` has those of asking, finding and making.
    request: `find show get give gimme go bring pull fetch look search see use return revert restore
      send take pick choose select load grab retrieve make made done generate create try tried
      think thought remember recall know mean meant say said ask turn come came work keep
      took gave sent saw seen found chose kept put set refer drawn
      ${pairs('ask asks asked asking enquire enquired inquired', '_after')}`,
    // These are true of every iteration, so they do not narrow "the last one I …".
    making: `make made generate create render produce draw drew drawn run ran record try tried
      see saw seen show shown look give gave given send sent ask say said mention talk discuss return come came`,
    knowing: 'find see remember recall know think mind',
    wish: 'want need like love prefer enjoy',
    add: `add added adding addition introduce introduction appear enter include insert put_in put_on brought_in threw_in came_in comes_in
      went_in went_on swapped_in show_up showed_up shows_up started_using`,
    remove: `remove delete erase drop lose lost ditch cut disappear vanish eliminate discard omit shave demolish
      tear_down knock_down take_down took_down taken_down get_rid_of got_rid_of
      getting_rid_of take_out took_out taking_out taken_out take_off took_off taking_off take_away
      took_away taken_away came_off went_away left_out stopped_using`,
    change: `change switch move bump raise increase lower reduce decrease become became turn_into
      turns_into turned_into`,
    replace: 'replace swap',
    toggle: 'turn switch shut power',
    eitherWay: 'cut cuts cutting drop drops dropped dropping',
    raise: 'raise increase bump up way_up up_to',
    lower: 'lower reduce decrease down way_down turned_down',
    label: 'label tag mark flag',
    motion: 'go step move jump skip',
    choice: 'pick choose chose chosen select approve shortlist',
    done: `made took got came went left lost put cut threw brought sent had became chose chosen gave
      found kept told began ran drew done taken built hid hung lit dug stuck shrank tore grew wrote`,

    // From here on, a word describes like any other unless a rule takes it.
    vague: `wearing wears dressed holding holds carrying style styled theme themed vibe vibes mood
      feel look looks type kind guy background foreground in_front_of next_to on_top_of under above
      below behind beside near inside outside through across against between among during same
      little small tiny big large huge whole entire old new weird funny crazy bare untouched daylight daytime end
      figure figures effort efforts lot bunch`,
    praise: `good great nice nicer cool fine perfect better best right pretty cute lovely beautiful
      gorgeous awesome amazing favorite favourite`,
    assent: 'ok okay yes yeah yep well',
    session: 'session project series',
    technique: 'sketch drawing painting illustration',
    colour: `red orange yellow green blue purple violet pink brown black white grey gray gold golden
      silver navy teal turquoise crimson beige mint blonde`,

    seed: 'seed',
    steps: 'steps step_count',
    step: 'step',
    cfg: 'cfg cfg_scale cfgscale guidance guidance_scale',
    pixels: 'resolution res size',
    rating: 'rated rating stars score scored scoring graded',
    unrated: 'unrated',
    unrejected: 'unrejected non-rejected non_rejected',
    stars: 'star stars out_of_five out_of_5',
    rejected: `reject rejected rejects binned trashed scrapped tossed discarded threw_out threw_away
      thumbs_down thumbs-down thumbed_down downvoted vetoed ruled_out`,
    best: 'best favourite favorite favourites favorites fave fav preferred nicest top_marks full_marks',
    gave: 'gave given',
    worst: 'worst least_favourite least_favorite',
    good: 'good great decent keeper keepers',
    /** Before a thing, this more often tells its size or its name: the great wave. */
    grand: 'great',
    bad: 'bad poor',
    highly: 'highly high well',
    liked: `like liked prefer love loved enjoyed starred ${pairs('happy pleased satisfied', '_with')}`,
    disliked: `dislike disliked hate hated didn't_like didnt_like did_not_like don't_like`,
    refused: 'refused turned_down killed axed nixed nuked junked dumped chucked chucked_out',
    negative: 'negative negatives negative_prompt neg',
    amount: 'value setting level amount',
    model: 'model models checkpoint checkpoints',
    lora: 'lora loras',
    sampler: 'sampler samplers',
    weight: 'weight strength',
    halfWeight: 'half_weight half_strength',
    wide: 'wide wider widescreen landscape horizontal panoramic',
    tall: 'tall taller portrait vertical upright',
    square: 'square',
    widest: 'widest ultrawide ultra_wide ultra-wide',
    tallest: 'tallest narrowest',
    largest: 'biggest largest hi-res hires high-res',
    smallest: 'smallest',
    format: 'format orientation oriented aspect aspect_ratio ratio mode crop canvas layout',
    by: 'x × by',
    highest: `highest higher high most max maximum biggest largest strongest heaviest full
      best top maxed maxed_out`,
    lowest: 'lowest lower low fewest fewer less least min minimum smallest weakest lightest worst',
    above: 'above over more_than higher_than greater_than >',
    below: 'below under less_than fewer_than lower_than <',
    equal: '= equals equal_to',
    atLeast: 'at_least >=',
    atMost: 'at_most up_to <=',
    more: 'more higher better above over up',
    less: 'less fewer lower worse below under',

    today: 'today todays tonight this_morning this_afternoon this_evening',
    yesterday: 'yesterday yesterdays yday last_night',
    twoDaysAgo: 'day_before_yesterday',
    thisWeek: 'this_week earlier_in_the_week',
    lastWeek: 'last_week',
    fortnight: 'fortnight',
    otherDay: 'the_other_day',
    firstDay: 'first_day day_one day_1 opening_day',
    lastMonth: 'last_month',
    morning: 'morning this_morning',
    afternoon: 'afternoon this_afternoon',
    evening: 'evening this_evening',
    night: 'night tonight last_night',
    minute: 'minute minutes min mins',
    hour: 'hour hours',
    day: 'day days nights',
    weekend: 'weekend last_weekend this_weekend',
    week: 'week weeks',
    month: 'month months',
    year: 'year years',
    half: 'and_a_half',
    point: 'point',
    few: 'few several couple a_couple_of',
    ago: 'ago back',
    past: 'last past previous',
    this: 'this',
    since: 'since',
    deadline: 'by for until till',
    from: 'from in',
    to: 'to into onto for with by',
    on: 'on upon',
    what: 'what whatever whichever which',
    be: "am is are was were been 'm 're 's",
    parent: PARENT,
    child: 'child grandchild',
    source: SOURCE,
    grandparent: 'grandparent_of grandchild',
    origin: `${ORIGIN} based_on built_on`,
    again: 'again back returned reverted revisited restored',
    promptly: `${JUST_AFTER} ${JUST_BEFORE}`,
    pre: 'pre',
    or: 'or',
    // These set one picture against another.
    contrast: `other another else nothing than like since unless more less almost nearly instead_of
      rather_than`,
    kin: 'original variant variants variation variations revision edit edits generations',
    edit: `edit change tweak fix ${EDITS}`,
    edits: EDITS,
    into: 'into',
    away: 'off away',
    outward: 'out away',
    but: 'but',
    so: 'so',

    index: 'iteration image picture index number num no. nr step # version v',
    version: 'version v',
    batch: 'batch set round',
    several: 'ones images pictures shots renders batch batches set series',
    fromEnd: 'last last_time from_the_end newest latest most_recent',
    oldest: `first_time oldest earliest original initial beginning start_of starting_point i_started_from
      we_started_from ${AT_FIRST}`,
    start: 'started began opened kicked_off',
    newest: 'latest last newest most_recent recent final',
    penultimate: 'penultimate next_to_last next-to-last last_but_one',
    earlier: 'earlier older',
    previous: 'previous prev prior',
    current: 'current',
    next: 'next',
  },
};
