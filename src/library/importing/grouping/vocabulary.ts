import stopword from 'stopword';

const words = (text: string): string[] => text.trim().split(/\s+/);

const { eng, por, spa, fra, zho, jpn } = stopword;
export const FOREIGN_WORDS = new Set([por, spa, fra].flat().filter((word) => !eng.includes(word)));
export const FUNCTION_WORDS = new Set([
  ...[eng, por, spa, fra, zho, jpn].flat(),
  ...words('its she no not so just off down onto near next above below behind beside around'),
  ...words('across against along among inside without one two three 一位 一个 一只'),
]);

/**
 * The jargon of prompts: words that say how a picture looks, whatever it shows. A large folder
 * reveals them by itself, as words that unrelated prompts share. A folder of a few works cannot.
 */
export const STYLE_WORDS = [
  // Praise
  `masterpiece best quality high highly ultra hyper super extremely insanely detail intricate
   beautiful stunning gorgeous amazing epic elegant perfect professional award winning aesthetic
   resolution res highres absurdres hd uhd hdr sharp crisp smooth trending artstation score newest`,
  // Medium
  `image picture photo photograph photography photorealistic realistic hyperrealistic realism raw
   painting illustration drawing sketch render rendering art artwork style stylized digital concept
   watercolor watercolour gouache acrylic oil anime cartoon vector octane unreal engine cgi portrait scene editorial solo`,
  // Camera and light
  `cinematic film still shot view angle close closeup wide lens dslr focus bokeh depth shallow grain
   lighting light lit volumetric dramatic soft natural studio moody atmospheric composition
   mood background color colour palette tone vibrant muted contrast texture`,
  // What a chat model is asked to do
  'create generate draw design please show crie gere desenhe crea genera dibuja',
  // Portuguese and Spanish
  'foto fotografia imagem imagen ilustração ilustración pintura estilo realista detalhado qualidade',
  // Chinese and Japanese
  '杰作 最佳 质量 高清 细节 风格 摄影 写实 插画 傑作 最高 品質 写真 イラスト',
].flatMap(words);

/** Words that open an instruction to change a picture, where a description opens with a noun. */
export const INSTRUCTION_OPENERS = new Set(
  [
    `add remove delete erase replace swap change make turn put place move give take get keep let
     set use paint recolor recolour restyle convert transform crop zoom extend expand rotate flip
     fix adjust increase decrease reduce brighten darken lighten blur sharpen enlarge upscale fill
     write hang bring insert undo try now same also more less fewer it`,
    `adicione adiciona acrescente coloque coloca ponha remova tire tira troque troca substitua mude
     muda deixe deixa faça transforme pinte aumente diminua agora`,
    'añade agrega pon quita elimina cambia reemplaza haz ahora',
    '把 将 添加 加上 去掉 删除 移除 换成 改成 让 给',
  ].flatMap(words),
);

/** What follows a verb: articles, pronouns and particles. */
export const OBJECT_OPENERS = new Set(
  words('the a an it him her them his its their some up down out off o os as um uma el la los las'),
);
