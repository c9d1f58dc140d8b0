// What the browser keeps. A messenger's browser may refuse, and then it lasts as long as the page.

/** @param {"localStorage" | "sessionStorage"} kind @param {string} name */
export function stored(kind, name) {
  const key = `paizhuo.${name}`;
  let inMemory = "";
  return {
    get() {
      try {
        return window[kind].getItem(key) ?? inMemory;
      } catch {
        return inMemory;
      }
    },
    /** @param {string} value */
    set(value) {
      inMemory = value;
      try {
        window[kind].setItem(key, value);
      } catch {}
    },
  };
}
