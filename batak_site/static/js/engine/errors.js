/** `reason` is the name of a Python `Reason`; `about` is its card, suit or bid. */
export class IllegalMoveError extends Error {
  /** @param {string} reason */
  constructor(reason, about = "") {
    super(`${reason} ${about}`);
    this.reason = reason;
    this.about = about;
  }
}

/** `deal` and `move` count from 1, and are null unless one is at fault. */
export class InvalidRecordError extends Error {
  /** @param {string} cause @param {number?} deal @param {number?} move */
  constructor(cause, deal = null, move = null) {
    super(cause);
    this.deal = deal;
    this.move = move;
  }
}
