/** Gives nothing in place of an error. Web storage, for one, throws where it is off or full. */
export function tolerantly<Result>(use: () => Result) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
