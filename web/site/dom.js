// The page's own few elements. All that they are given is shown as text.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

/** @param {string} text */
export function showNotice(text) {
  element("notice-text").textContent = text;
  element("notice").hidden = false;
}

/** @param {string | null} text What stands on the poster; null takes the poster away. */
export function showCover(text) {
  element("cover").classList.toggle("gone", text === null);
  element("status").className = "";
  if (text !== null) element("status").textContent = text;
}

element("notice-close").onclick = () => (element("notice").hidden = true);
