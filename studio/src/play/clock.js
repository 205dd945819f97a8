/** Counts the seconds for which it has run. */
export class Clock {
  #banked = 0;
  /** @type {number | null} */
  #since = null;
  #now;

  /** @param {() => number} [now] in milliseconds */
  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  get seconds() {
    return this.#banked + (this.#since === null ? 0 : (this.#now() - this.#since) / 1000);
  }

  set seconds(seconds) {
    this.#banked = seconds;
    if (this.#since !== null) this.#since = this.#now();
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.#banked = this.seconds;
    this.#since = isRunning ? this.#now() : null;
  }
}
