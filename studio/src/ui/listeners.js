/**
 * Those who wait for one kind of news.
 * @template [News=void]
 */
export class Listeners {
  /** @type {Set<(news: News) => void>} */
  #all = new Set();

  /**
   * Returns what stops the listening.
   * @param {(news: News) => void} listener
   */
  add(listener) {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  }

  /** @param {News} news */
  tell(news) {
    for (const listener of [...this.#all]) listener(news);
  }
}
