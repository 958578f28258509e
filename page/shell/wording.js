/** @file The library's refusals in the page's words. */

/**
 * @param {string} message
 * @param {string | null} [refusal] the kind of reason, if a text was not read
 */
export function inPageWords(message, refusal) {
  const cause = message.replace(/`([^`]*)`/g, "“$1”");
  switch (refusal) {
    case "short_link":
      return (
        "this address holds no puzzle itself, and this page fetches nothing; take a screenshot " +
        "of the puzzle and choose that, or paste a long link from SudokuPad or f-puzzles"
      );
    case "no_puzzle":
      return `${cause}; paste a link, 81 digits, or cages such as “3:r1c1 r1c2;9:r2c1”`;
    case "picture":
      return `${cause}; this page reads JPEG, PNG and WebP pictures`;
    default:
      return cause;
  }
}
