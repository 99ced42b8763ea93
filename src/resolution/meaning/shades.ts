/**
 * The shades of each basic colour. To the model all colours are much alike, and WordNet lacks a
 * quarter of these.
 */
const SHADES = {
  red: `crimson scarlet vermilion carmine burgundy maroon oxblood claret ruby garnet cherry`,
  orange: `tangerine amber apricot peach coral rust terracotta copper ginger`,
  yellow: `mustard lemon saffron canary ochre ocher amber gold golden`,
  green: `emerald jade olive lime mint sage moss pistachio chartreuse viridian celadon khaki teal`,
  blue: `navy cobalt azure cerulean sapphire ultramarine indigo periwinkle cyan aqua aquamarine
    turquoise teal`,
  purple: `violet lilac lavender mauve plum amethyst aubergine orchid indigo magenta`,
  pink: `fuchsia magenta cerise rose blush salmon coral`,
  brown: `tan beige taupe camel sepia umber sienna chestnut auburn chocolate caramel mocha bronze`,
  black: `ebony onyx obsidian raven sable charcoal`,
  white: `ivory cream pearl alabaster eggshell platinum`,
  grey: `charcoal slate ash graphite gunmetal pewter silver`,
};

const shades = new Map(Object.entries({ ...SHADES, gray: SHADES.grey }));

export const BASIC_COLOURS = [...shades.keys()];

export const shadesOf = (colour: string): string[] => shades.get(colour)?.split(/\s+/) ?? [];
