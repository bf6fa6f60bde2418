// How a type of entity is named and coloured.

const HUES = {
  chemical: 150,
  algorithm: 150,
  disease: 20,
  task: 20,
  protein: 305,
  corpus: 305,
  dna: 275,
  rna: 340,
  cell_line: 215,
  cell_type: 195,
  software: 195,
  species: 90,
  performance: 90,
  person: 55,
  organisation: 245,
  location: 120,
  funding: 175,
};
const GREY = ["numeric_value", "misc", "website"];

export function kindName(type) {
  return type.replaceAll("_", " ").replace(/^[dr]na$/, (acid) => acid.toUpperCase());
}

/** The `style` of a mark. A type of the user's own gets a hue from its name. */
export function kindStyle(type) {
  if (GREY.includes(type)) return { "--chroma": 0 };
  const spelt = [...type].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0);
  return { "--hue": Object.hasOwn(HUES, type) ? HUES[type] : spelt };
}
