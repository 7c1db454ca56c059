// An instance of the WebAssembly module, with the functions that it imports. `crates/taquin-wasm` is the other side.

/** @import { Refusal } from "./errors.js" */
/** @import { Storage } from "./storage.js" */

/**
 * What a worker sends. `progress` and `best` come any number of times, and then one of the others. After a `crash`,
 * whose content is a refusal, the instance cannot be used again.
 * @typedef {{kind: "progress" | "best" | "answer" | "refusal" | "needsLab" | "crash", content: any}} Reply
 */

/** @type {Refusal} */
const OUT_OF_MEMORY = {
  kind: "limit",
  error: "the work needs more memory than is allowed, or than this device has; raise memory",
  cause: "the work needs more memory than is allowed, or than this device has",
  remedies: [{ action: "raise", setting: "memory" }],
};

/** The longest string in Chromium and Node is a little longer. */
const LONGEST_REPLY = 500_000_000;

/** @type {Refusal} */
const TOO_LONG = { kind: "limit", error: "the answer is over 500 MB, which is more than JavaScript can hold as text" };

/** The library of plots imports bindings to a browser's document, and is never asked for what needs them. */
const unused = new Proxy({}, { get: (_, name) => () => refuse(name) });
const UNUSED_IMPORTS = { __wbindgen_placeholder__: unused, __wbindgen_externref_xform__: unused };

/**
 * @param {WebAssembly.Module} module
 * @param {Storage} storage
 * @param {(reply: Reply) => void} send
 */
export async function startEngine(module, storage, send) {
  let message = new Uint8Array();
  /** Why the instance would trap, if it now did. @type {Refusal | undefined} */
  let trouble;

  // Addresses past 2 GiB arrive as negative numbers. The buffer is another whenever the memory has grown.
  const bytes = (/** @type {number} */ start, /** @type {number} */ length) => new Uint8Array(memory.buffer, start >>> 0, length >>> 0);
  const text = (/** @type {number} */ start, /** @type {number} */ length) => new TextDecoder().decode(bytes(start, length));

  /** @type {Record<string, (...numbers: number[]) => number | void>} */
  const host = {
    milliseconds: () => performance.now(),
    random: () => crypto.getRandomValues(new Uint32Array(1))[0],
    lacks_memory() {
      trouble = OUT_OF_MEMORY;
    },
    read_message: (into, length) => bytes(into, length).set(message),
    reply(kindStart, kindLength, json, jsonLength) {
      const kind = /** @type {Reply["kind"] | "panic"} */ (text(kindStart, kindLength));
      if (jsonLength >>> 0 > LONGEST_REPLY) {
        trouble = TOO_LONG;
        throw new RangeError(TOO_LONG.error);
      }
      const content = JSON.parse(text(json, jsonLength));
      if (kind !== "panic") return send({ kind, content });
      // That is Rust's word for a list of over 2 GiB.
      trouble = content.endsWith("capacity overflow") ? OUT_OF_MEMORY : bug(content);
    },
    file_length: (name, nameLength) => storage.length(text(name, nameLength)),
    read_file: (name, nameLength, into, length) => storage.read(text(name, nameLength), bytes(into, length)),
    write_file(name, nameLength, header, headerLength, table, tableLength) {
      storage.write(text(name, nameLength), [bytes(header, headerLength), bytes(table, tableLength)]);
    },
  };
  const instance = await WebAssembly.instantiate(module, { host, ...UNUSED_IMPORTS });
  const { memory, answer } = /** @type {{memory: WebAssembly.Memory, answer: (length: number, waiting: number) => void}} */ (instance.exports);

  return {
    /**
     * @param {string} json
     * @param {number} [waiting] The questions behind it, which help to repay larger tables.
     */
    answer(json, waiting = 0) {
      try {
        trouble = undefined;
        message = new TextEncoder().encode(json);
        answer(message.length, waiting);
      } catch (failure) {
        send({ kind: "crash", content: trouble ?? bug(`${failure}`) });
      }
    },
  };
}

/** @param {string | symbol} name */
function refuse(name) {
  throw new Error(`${String(name)} was called`);
}

/**
 * @param {string} cause
 * @returns {Refusal}
 */
function bug(cause) {
  return { kind: "failed", error: `this is a bug in Taquin: ${cause}` };
}
