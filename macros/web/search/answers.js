// Asks Python whether a search is a sum, and puts its answers above the pages. The pages never wait for it.

import { element } from "./element.js";

/** @typedef {{ siteRoot: string, chosenCharacters: () => Promise<Record<string, string>> }} Site */

const MAY_BE_A_SUM = /\d|\bd[f%]/i;

export class Answers {
  #question = "";
  #game = "";
  /** The place of the answer whose Roll was tapped. @type {number | null} */
  #roll = null;
  #edition = 0;
  #isAsking = false;
  /** @type {HTMLElement[]} */
  #shown = [];

  /**
   * @param {HTMLElement} list
   * @param {import("./entries.js").Index["games"]} games
   * @param {Site} site
   */
  constructor(list, games, site) {
    this.list = list;
    this.wordings = JSON.stringify(games);
    this.site = site;
    list.addEventListener("click", ({ target }) => {
      const answer = /** @type {Element} */ (target).closest("button")?.closest(".search-answer");
      if (!answer || answer.hasAttribute("aria-busy")) return;
      this.#roll = this.#shown.indexOf(answer);
      this.#update();
    });
  }

  /** @param {Element} item */
  has(item) {
    return this.#shown.some((each) => each === item);
  }

  /**
   * @param {string} question
   * @param {string} game
   */
  ask(question, game) {
    // The old answer keeps its room, so that the list does not jump, but the stylesheet hides its figures.
    if (question !== this.#question) { for (const answer of this.#shown) answer.setAttribute("aria-busy", "true"); }
    [this.#question, this.#game, this.#roll] = [question, game, null];
    this.#update();
  }

  /** One question at a time: what is typed meanwhile is asked next, and the outdated reply dropped. */
  async #update() {
    this.#edition++;
    if (this.#isAsking) return;
    this.#isAsking = true;
    let answers, asked;
    do {
      asked = this.#edition;
      // If Python cannot answer, the pages are still found.
      answers = await this.#fetch().catch(() => []);
    } while (asked !== this.#edition);
    this.#isAsking = false;
    this.#show(answers);
  }

  /** @returns {Promise<string[]>} */
  async #fetch() {
    const documents = await this.site.chosenCharacters();
    const question = this.#question.trim();
    if (!MAY_BE_A_SUM.test(question) && !(question && Object.keys(documents).length)) return [];
    const { wordings, site: { siteRoot: root } } = this;
    const request = { ask: "question", question, game: this.#game, roll: this.#roll, documents, wordings, root };
    return (await tablesidePython.call(request)).answers;
  }

  /** @param {string[]} answers */
  #show(answers) {
    for (const old of this.#shown) old.remove();
    this.#shown = answers.map((innerHTML) => element("li", { className: "search-answer", innerHTML }));
    for (const link of this.#shown.flatMap((answer) => [...answer.querySelectorAll("a")])) {
      if (link.dataset.query) link.search = String(new URLSearchParams(JSON.parse(link.dataset.query)));
    }
    this.list.prepend(...this.#shown);
    if (this.#roll !== null) this.#shown[this.#roll]?.querySelector("button")?.focus({ preventScroll: true });
  }
}
