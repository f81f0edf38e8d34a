// The page's own images and avatars, on a canvas.

/** @param {string} background */
export const urlIn = (background) => /url\("(.+?)"\)/.exec(background)?.[1] ?? "";

/** Older Firefoxes draw no SVG that lacks a size of its own. @param {string} url */
export async function loadImage(url) {
  const svg = await (await fetch(url)).text(), image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.replace(/<svg(?![^>]* width=)/, '<svg width="256" height="256"'))}`;
  await image.decode();
  return image;
}

/**
 * @param {CanvasRenderingContext2D} pen @param {HTMLElement} avatar
 * @param {number} x @param {number} y @param {number} radius
 */
export async function drawFace(pen, avatar, x, y, radius) {
  // The faces are square cells in one row.
  const style = getComputedStyle(avatar), cell = Number(style.getPropertyValue("--face"));
  const row = await loadImage(urlIn(style.backgroundImage)), size = 2 * radius;
  pen.save();
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.clip();
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  pen.drawImage(row, x - radius - cell * size, y - radius, (size * row.width) / row.height, size);
  pen.restore();
}
