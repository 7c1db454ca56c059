// Who answers the page's questions: here, the server that it came from. The static site has a file of its own.

/**
 * Puts a question to an endpoint of the JSON API.
 * @param {string} endpoint
 * @param {object} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<{answer?: any, refusal?: any}>}
 */
export async function send(endpoint, question, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
  const response = await fetch(`api/${endpoint}`, { ...request, signal });
  return { [response.ok ? "answer" : "refusal"]: await response.json() };
}
