import type { Language } from './language.js';

const VERB_ENDING =
  /(?<=...)(?:[aei](?:r|ria|rem|mos|ndo|ram)|[ai]d[ao]s?|ava|ei|ou|[ei]u|[ae]m|ia|[aeio])$/;

export const PORTUGUESE: Language = {
  code: 'pt',
  stem: (word) => word.replace(VERB_ENDING, '').replace(/qu$/, 'c').replace(/gu$/, 'g'),
  endings: {
    gerund: /..ndo$/,
    done: /..(?:[ai]d[ao]s?|ou|[ei]u|.ei|.[aei]mos)$/,
    manner: /...mente$/,
  },
  numbers:
    'um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze quinze',
  ordinals: `primeiro/primeira segundo/segunda terceiro/terceira quarto/quarta quinto/quinta
    sexto/sexta sétimo/sétima oitavo/oitava nono/nona décimo/décima`,
  words: {
    negation: 'sem nada_de não nem exceto menos nunca em_vez_de em_vez_do em_vez_da ao_invés_de',
    before:
      'antes antes_de antes_do antes_da antes_dos antes_das anterior_a anterior_as anterior_ao anterior_aos',
    after: 'depois depois_de depois_do depois_da depois_dos depois_das após',
    speaker: 'eu você vc a_gente vamos bora',
    possessive: 'meu minha meus minhas nosso nossa seu sua',
    determiner: `o a os as um uma uns umas esse essa este esta esses essas algum alguma outro outra
      todo toda todos todas nenhum nenhuma cada dessa desse`,
    picture: `aquela aquele aquelas aqueles daquela daquele naquela naquele versão versões iteração
      imagem imagens figura variação tentativa geração resultado edição edições coisa`,
    medium:
      'foto fotos fotografia desenho ilustração pintura arte cena rascunho esboço opção arquivo passo',
    link: `com c/ de do da dos das tem tinha tenha havia contém contendo mostrando mostrava aparece
      aparecia sobre usando`,
    relative: 'que q onde quando na_hora_em_que qual quais quem cujo cuja enquanto',
    auxiliary: `é era eram foi foram são ser estava estavam estão estou tá tava tô ficou ficaram vou
      vai pode podia poderia consegue será dá_pra`,
    pronoun:
      'ele ela eles elas dele dela nele nela isso isto aquilo algo tudo nada lá ali aqui aí se',
    preposition: 'em no na nos nas num numa ao aos por pelo pela como',
    conjunction: 'ou',
    subordinator: 'mas porque pois então para pra pro até',
    adverb: `ao_mesmo_tempo só único única apenas também ainda já mais muito bem logo mesmo agora talvez juntos juntas junto
      de_novo novamente outra_vez mais_uma_vez tipo demais atrás de_todas de_todos`,
    interjection: `me mim por_favor pfv pf obrigado obrigada valeu oi olá bom_dia boa_tarde boa_noite
      cadê né ah ops desculpa kkk`,

    request: `mostrar achar encontrar procurar buscar pegar trazer traz abrir voltar mandar ver vê
      olhar usar recuperar fazer fiz fez fizemos feito feita feitos feitas gerar criar lembrar
      deixar saber sei escolher ficar`,
    making: 'fazer fiz fez fizemos feito feita gerar criar mostrar mandar enviar ver',
    knowing: 'achar encontrar lembrar saber sei',
    contrast: 'outro outra',
    wish: 'querer quer precisar gostar adorar preferir amar curtir',
    add: 'adicionar colocar pôr pus ponha botar incluir acrescentar entrar aparecer surgir',
    remove: 'remover tirar retirar apagar excluir desaparecer sumir sair saiu',
    change: 'mudar passar aumentar diminuir',
    replace: 'trocar substituir',
    label: 'marcar etiqueta rótulo',
    choice: 'escolher selecionar aprovar',
    done: 'fiz fez pus saiu pedi',

    vague: `vestindo segurando estilo clima fundo em_cima embaixo debaixo ao_lado perto dentro entre
      pequeno pequena grande inteiro inteira`,
    praise:
      'bonito bonita lindo linda bom boa ótimo ótima melhor legal perfeito perfeita fofo fofa',
    colour: `vermelho vermelha vermelhos vermelhas azul azuis verde verdes amarelo amarela amarelos
      amarelas roxo roxa preto preta pretos pretas branco branca brancos brancas cinza marrom
      dourado dourada prateado prateada`,

    seed: 'semente',
    steps: 'passos etapas',
    step: 'passo',
    edit: 'edição mudança',
    pixels: 'resolução tamanho',
    rating: 'nota avaliada avaliação',
    stars: 'estrela estrelas',
    rejected: 'rejeitada rejeitado rejeitei descartei',
    best: 'melhor favorita favorito preferida preferido',
    worst: 'pior',
    liked: 'gostei adorei amei curti',
    negative: 'negativo prompt_negativo',
    model: 'modelo',
    sampler: 'amostrador',
    weight: 'peso força',
    wide: 'larga largo horizontal horizontais paisagem panorâmica',
    tall: 'vertical verticais retrato em_pé',
    square: 'quadrada quadrado quadradas quadrados',
    widest: 'mais_larga mais_largo',
    tallest: 'mais_estreita',
    largest: 'maior',
    smallest: 'menor',
    format: 'formato orientação proporção modo',
    by: 'por',
    highest: 'maior mais mais_alto mais_alta alto alta máximo melhor mais_forte',
    lowest: 'menor menos mais_baixo mais_baixa baixo baixa mínimo pior mais_fraca',
    above: 'acima_de mais_de maior_que',
    below: 'abaixo_de menos_de menor_que',
    atLeast: 'pelo_menos',

    today: 'hoje',
    yesterday: 'ontem',
    twoDaysAgo: 'anteontem antes_de_ontem',
    thisWeek: 'desta_semana dessa_semana nesta_semana nessa_semana',
    morning: 'de_manhã cedo',
    afternoon: 'à_tarde',
    night: 'à_noite',
    minute: 'minuto minutos',
    hour: 'hora horas',
    day: 'dia dias',
    week: 'semana semanas',
    month: 'mês meses',
    year: 'ano anos',
    few: 'alguns algumas poucos',
    ago: 'atrás',
    agoBefore: 'há faz tem',
    past: 'passada passado última últimos',
    this: 'esta este essa esse',
    since: 'desde',
    deadline: 'para pra até',
    from: 'de do da em',
    to: 'para pra pro por pelo pela',
    but: 'mas',
    or: 'ou',

    index: 'iteração imagem índice número nº versão',
    version: 'versão',
    oldest: 'mais_antiga mais_antigo inicial',
    newest: 'última último mais_recente mais_nova mais_novo',
    penultimate: 'penúltima penúltimo',
    previous: 'anterior',
    current: 'atual',
    next: 'próxima próximo seguinte',
  },
};
