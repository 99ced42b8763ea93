import { isPunctuation } from './tokens.js';

/** The part a word can play around a description: "show me | the | one | with | the fog". */
export type Role =
  /** Never says what is in a picture. */
  | 'grammar'
  | 'article'
  /** Leads from the picture to what is in it. */
  | 'link'
  /** Names the picture itself. */
  | 'picture'
  /** May name the picture ("the fog shot") or describe it ("wide shot"). */
  | 'medium'
  /** Talk, when it stands before or after the description. */
  | 'request'
  /** Talk ("go back to"), unless it touches the description ("back alley"). */
  | 'two-faced'
  | 'negation'
  /** Japanese negates the word before it. */
  | 'trailing-negation';

const WORDS: Record<Role, string> = {
  article: `a an the that this those these my our your some any
    o os as um uma uns umas aquela aquele aquelas aqueles aquilo essa esse esta este minha meu nossa
    daquela daquele naquela naquele dessa desse
    那 这 這 那些 那只 这只 那条 那座 那辆 那匹 那位 一个 一张 一只 一幅 あの その この 例の`,
  link: `with w of where wherein has had have having featuring featured showing containing contained
    contains including included includes depicting depicted depicts mentioning mentioned mentions
    involving shows showed says said about regarding concerning referencing references referenced
    showcasing showcases highlighting matching portraying portrays portrayed resembling resembles
    com de do da dos das onde tem tinha tenha tiver havia ha contendo contem mostrando mostrava
    aparece aparecia aparecem apareceu aparecendo incluindo inclui incluia continha contenha teve
    tinham mencionando retratando exibindo apresentando sobre
    有 带 帶 带有 帶有 带着 含 含有 包含 画着 画有 画了 里有 中有 关于 關於 出现 出現 提到 写着 写了 加了 用了 描绘 包括 看到 能看到 拍到 画的`,
  grammar: `and or but to in on at by for from into is are was were be been being am it its there here
    which whichever what whatever when who whose i me we us you they them he she s d m ll re ve
    do does did could would should please pls plz thanks thank kindly just also again find fetch
    give want wanted wanna need needed remember recall liked let lets um umm uh uhh hm hmm hey ok okay so maybe
    probably somewhere something anything instead lots plenty other another earlier word keyword phrase
    yesterday previously ago both either whatsoever somehow perhaps oh yeah yes
    his her their him as
    e ou mas que qual cujo cuja q entao vamos estou algum alguma algo quais quando em na nos nas num numa ao aos para pra pro por pelo pela eu voce
    eram foi estava estavam sao nela nele dela dele la ali aqui outra outro palavra se favor obrigado obrigada
    quero queria gostaria preciso mostre mostra mostrar encontre encontrar ache achar acha procure
    procura procurar busque buscar pegue pega pegar traga traz trazer abra abre abrir volte voltar
    volta cade pode poderia gostei lembra fiz fizemos fez gerei geramos gerou criei criamos ontem
    mim ela ele ta tava pfv pfvr vc
    的 了 和 与 與 跟 及 以及 还有 在 是 就是 着 里 里面 裡面 上面 中 其中 吗 吧 呢 啊 请 請 请问 麻烦 谢谢
    我 我们 你 帮 帮我 给 给我 给我看 我要 我想 我想要 想 想要 要 找 找到 找出 找找 查找 搜索 看 看看
    显示 打开 能 可以 能不能 那么 嗯 呀 嘛 来着 上次 刚刚 前面 先前 换回 返回 切换到 恢复到 调出 找出来 找回 还是 喜欢
    就 我说的 说的 选 选择 里边 里头 当中 有关 相关 幫 幫我 給 給我 顯示 打開 剛才 裡 嗎 謝謝
    回到 一下 把 用 之前 刚才 以前 生成 哪 哪里 在哪 在哪里 哪儿 在哪儿
    の が を に は で と も や へ な て た って った する した して している されている です ですか ます
    か ね よ ある あった あり あります いる いた ている てる ていた っている 入り 入った 入っている 入ってる
    付き つき 付いた ついた ついている 付いている 写った 写っている 写ってる 写っていた 映った 映っている
    映ってる 描かれた 描かれている 描いた 出てくる 出ている 出てる 含む 含まれる 含まれている 使った
    見える 見えている 前の 見せて みせて 見たい 探して さがして 出して 開いて 表示して 戻して 戻って ください 下さい お願い
    お願いします ほしい 欲しい さっき 先ほど どれ どこ あれ それ これ だ だっけ だった でした っけ かな という といった
    についての について に関する 含んだ 含んでいる 含まれた 登場する 出てきた 出ていた 写ってた 映っていた 描かれていた 入っていた 入ってた
    書いた 作った 生成した 入れた 追加した 使って 選んで 教えて 見つけて もう一度 くれる くれ もらえますか ちょうだい 以前の この前の
    戻りたい 戻る 戻す いい っぽい みたいな 描いてある 出てた 載っている 前に
    たしか 確か たぶん 多分 やっぱり えっと と思う と思います 思う 使いたい 使おう にして にしよう 両方 とき 又`,
  picture: `one ones version versions iteration iterations image images img picture pictures pic pics
    prompt variant variation attempt generation gen result output thing prompts variants generations results outputs
    versao iteracao imagem imagens figura variacao tentativa geracao resultado
    那张 那張 那个 那個 那幅 那版 这张 這張 这个 這個 这幅 那一张 那一个 那一幅 那一版 哪张 哪个 张 图 圖
    那张图 那幅图 那幅画 那张图片 那张照片 图片 圖片 图像 照片 画面 版本 迭代 提示词 提示詞 结果 图画 那次 那一次 那副 那張圖
    やつ ヤツ 奴 もの 画像 写真 絵 バージョン イテレーション イラスト 版 プロンプト ほう 方 一枚`,
  medium: `photo photos photograph shot render rendering drawing painting illustration artwork piece
    scene draft take try edit revision sketch design file entry option creation renders experiment
    run candidate mockup thingy
    foto fotos fotografia desenho ilustracao pintura arte cena rascunho esboco opcao`,
  request: `show get gets got go going goes bring pull dig up out looking searching locate grab load
    use used uses using pick choose select see seen sees revert return rollback restore reopen
    retrieve resolve identify tell help send gimme will prefer preferred think thinking
    thought guess believe mean meant know forgot made make making created generated rendered produced
    drew drawn tried added add adding put wrote typed prompted asked ask talked talking discussed
    described describing referring refer worked working ran came appears appeared appear visible
    feature features involves involved displaying displayed starring loved enjoyed kept
    all looked best better themed older really actually still only ever already specifically exactly
    anyway kinda sort term before now then once today while after
    related relating inspired based centered centred focused focusing titled called named taken takes
    done looks talks tagged labeled labelled revisit reuse recover compare check continue resume tested introduced saved
    ver vi vemos usar usa usei usamos usava exibir exiba exibe escolha gosto acho sabe lembro
    adicionei adicionamos coloquei colocamos pedi falava fala dizia menciona mencionava apresenta
    possui possuia retrata selecione manda mande recupere recupera restaure retorne retorna localize use prefiro adorei
    relacionada relacionado inspirada inspirado baseada baseado feita feito gerada gerado usando
    falando procurando buscando ficou saiu leva antes agora hoje mesmo`,
  'two-faced': `back open look search view display roll switch jump can like love saw time old
    favorite favourite era set`,
  negation: `without no not sans minus except excluding lacking lacks lacked nor removed neither omitting omits omitted
    sem nao exceto nem tirei tiramos removi removemos
    没有 沒有 没 不带 不帶 不含 不要 不是 不包含 无 無 除了 去掉`,
  'trailing-negation': `ない 無い なし 無し なかった いない ていない 抜き 以外 じゃない ではない じゃなくて ではなく 除外
    写っていない 写ってない 映っていない 入っていない 入ってない`,
};

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) =>
    words.split(/\s+/).map((word) => [word, role as Role] as const),
  ),
);

/** The role of a folded word, if it can be filler at all. */
export function roleOf(word: string): Role | undefined {
  return ROLES.get(word) ?? (isPunctuation(word) || isJoinedTalk(word) ? 'grammar' : undefined);
}

/** The segmenter makes one word of an opening like 就 and the verb after it: 就用, 再看. */
function isJoinedTalk(word: string): boolean {
  return /^[就请請我再先还還]./u.test(word) && ROLES.get(word.slice(1)) === 'grammar';
}

/** Words that say how a thing is in a picture, which a prompt need not say. */
const DISPENSABLE = new Set(
  `wearing wears wore dressed holding holds carrying carries style styled themed theme vibe vibes stuff guy dude
  vestindo usando segurando carregando estilo 穿着 戴着 拿着 风格 着た 持った スタイル`.split(
    /\s+/,
  ),
);

/** "In the background" says where; "white background" says what. */
const PLACES = new Set(
  'background foreground middle center centre distance corner fundo'.split(' '),
);
const BEFORE_A_PLACE = new Set(['the', 'ao', 'no']);

/** "A tree drawn in ink" is "tree, ink"; "hand drawn" is no hand. */
const MAKINGS = new Set('made done drawn painted rendered shown depicted feito feita'.split(' '));
const AFTER_A_MAKING = new Set('in as of from with by em de com'.split(' '));

export function isDispensable(word: string, before = '', after = ''): boolean {
  return (
    DISPENSABLE.has(word) ||
    (PLACES.has(word) && BEFORE_A_PLACE.has(before)) ||
    (MAKINGS.has(word) && AFTER_A_MAKING.has(after))
  );
}

/** Verbs that cannot be passed over as talk, as "avoid the fog one" does not ask for it. */
const DISMISSALS = new Set(
  `exclude avoid skip ignore never remove drop lose lost cut ditch took hate
  menos evita evite evitar ignora tira tirar`.split(/\s+/),
);

export function isDismissal(word: string): boolean {
  return DISMISSALS.has(word);
}

export function isGrammar(role: Role | undefined): boolean {
  return role === 'grammar' || role === 'article' || role === 'link';
}
