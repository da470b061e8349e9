// What the browser remembers: preferences for good, and the token and pasted text until the tab is closed.

/** @typedef {"name" | "theme" | "zone" | "shortcuts" | "token" | "paste"} Setting */

/** The page goes on working where storage is forbidden or full. @type {Map<Setting, string>} */
const unsaved = new Map();

/** @param {Setting} name */
const storage = (name) => (name === "token" || name === "paste" ? sessionStorage : localStorage);

/** @param {Setting} name */
export function setting(name) {
  try {
    return unsaved.get(name) ?? storage(name).getItem(`rdmalog.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {Setting} name @param {string} value */
export function remember(name, value) {
  try {
    storage(name).removeItem(`rdmalog.${name}`);
    storage(name).setItem(`rdmalog.${name}`, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
