// What this tab remembers across a reload or Back: the form, and the matches in progress.

const PREFIX = "uno-rules-playground:";

// A browser may refuse storage, or run out of it. The page then works on without remembering.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {}
}
