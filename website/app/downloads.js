// Handing the user a file.

const PNG_SCALE = 2;
const KEPT_MS = 60_000;

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export async function saveAs(answer) {
  const name = decodeURIComponent(answer.headers.get("Content-Disposition").split("''")[1]);
  const blob = await answer.blob();
  download(name.endsWith(".png") ? await asPng(blob) : blob, name);
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const size = { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((made) => canvas.toBlob(made));
}
