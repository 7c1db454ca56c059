// The player's own picture on the tiles. It is kept in this browser's storage, and never sent anywhere.

import { button, element, input, say } from "./api.js";

const KEY = "taquin-picture";
const LONGEST_SIDE = 1200;

/** @param {string | null} address */
function show(address) {
  element("board").classList.toggle("pictured", address !== null);
  element("board").style.setProperty("--picture", address && `url("${address}")`);
  button("no-picture").hidden = address === null;
}

/** @param {File} file */
async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/webp", 0.85);
}

export function offerPictures() {
  input("picture").addEventListener("change", async () => {
    const file = input("picture").files?.[0];
    const address = file && (await shrunk(file).catch(() => say("That file is not a picture that this browser can read.", true)));
    if (!address) return;
    show(address);
    try {
      localStorage.setItem(KEY, address);
    } catch {
      say("The picture is shown, but this browser will not keep it for next time.");
    }
  });
  button("no-picture").addEventListener("click", () => {
    show(null);
    input("picture").value = "";
    localStorage.removeItem(KEY);
  });
  try {
    show(localStorage.getItem(KEY));
  } catch {
    // Storage is switched off, so there is no picture from before.
  }
}
