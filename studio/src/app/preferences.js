// Small choices that hold for every puzzle. Each has a key of its own, so that two windows cannot undo each other's.

/** @import { Backend } from "../api/backend.js" */

/**
 * @template {string | number | boolean} Value
 * @param {Backend} backend
 * @param {string} name
 * @param {Value} usual
 * @returns {Promise<Value>}
 */
export async function readPreference(backend, name, usual) {
  const value = await backend.store.database.get(`preference-${name}`).catch(() => null);
  return typeof value === typeof usual ? /** @type {Value} */ (value) : usual;
}

/**
 * A choice that cannot be stored still holds for this page, so a failure is not worth a message.
 * @param {Backend} backend
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function writePreference(backend, name, value) {
  backend.store.database.put(`preference-${name}`, value, {}).catch(() => {});
}
