/** Signals for a series of requests in which only the last one matters. */
export function latest() {
  let current = new AbortController();
  return {
    /** Cancels the request before, and gives the signal for the next. */
    next() {
      current.abort();
      current = new AbortController();
      return current.signal;
    },
    abort: () => current.abort(),
  };
}
