// Finds the words of an entity, citation or result on their page.

import { api } from "../lib/api.js";
import { slice } from "../lib/spans.js";

/** The places of an item's spans. There are none where the print does not match the text. */
export async function placesOfWords(paper, { passage, spans = [] }, signal) {
  const found = spans.map((span) => placesOf(paper, paper.items.get(passage), span, signal));
  return (await Promise.all(found)).flat();
}

async function placesOf(paper, { text, places }, { start, end }, signal) {
  // A paragraph's regions say where each starts. Of a figure or table, the text is its caption's.
  const region = places.findLastIndex((place) => place.start <= start);
  const captions = places.filter(({ label }) => label === "caption");
  const holders = region >= 0 ? [places[region]] : captions.length ? captions : places;
  if (!holders.length) return [];
  const [from, to] = region >= 0 ? [places[region].start, places[region + 1]?.start] : [0];
  const { page } = holders[0];
  const quote = [slice(text, from, start), slice(text, start, end), slice(text, end, to)];
  const within = holders.filter((place) => place.page === page).map(({ bbox }) => bbox);
  const boxes = await api.post(`${paper.path}/pages/${page}/words`, { quote, within }, signal);
  return boxes.map((bbox) => ({ page, bbox }));
}
