import { httpBackend } from "./http.js";

/**
 * The backend of this build.
 * @returns {Promise<import("./backend.js").Backend>}
 */
export async function connect() {
  return httpBackend();
}
