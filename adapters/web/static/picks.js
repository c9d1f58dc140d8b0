// Matches picked cards with the turn's picks. Cards go by their positions in the hand.

/** The picks that are made of exactly these cards.
 * @param {PickData[]} picks @param {number[]} cards */
export function matching(picks, cards) {
  return picks.filter((pick) => pick.places.length === cards.length && filling(pick, cards));
}

/** One of `cards` for each of the pick's places, or null if they cannot fill them all.
 * @param {PickData} pick @param {number[]} cards */
export function filling({ places }, cards) {
  /** @type {Map<number, number>} */
  const placeOf = new Map();
  /** Takes a free card, or one whose place can do with another.
   * @param {number} place @param {Set<number>} tried @returns {boolean} */
  const fill = (place, tried) =>
    places[place].some((card) => {
      if (tried.has(card) || !cards.includes(card)) return false;
      tried.add(card);
      const rival = placeOf.get(card);
      if (rival !== undefined && !fill(rival, tried)) return false;
      placeOf.set(card, place);
      return true;
    });
  return places.every((_, place) => fill(place, new Set())) ? [...placeOf.keys()] : null;
}

/** What a sweep means. One over 3 4 4 5 6 7 takes the longest pick in it, if that is most of it.
 * @param {PickData[]} picks @param {number[]} swept */
export function meantBySweep(picks, swept) {
  const within = picks.map((pick) => filling(pick, swept) ?? []);
  const longest = within.reduce((best, cards) => (cards.length > best.length ? cards : best), []);
  return 2 * longest.length > swept.length ? longest : swept;
}
