/** @file Pictures of our own puzzles, spoilt as a camera would spoil them. */

import { readFileSync } from "node:fs";

import { picture } from "./harness.js";

/** The paper round the grid in a picture with no title, as a share of its width. */
export const MARGIN = 0.027;

/**
 * A file to upload: the puzzle in `csv`, with the page's canvas painting over it.
 * `blots` are [row, column, radius] in cells, `kept` is the share of the height that is not cut
 * off, and `noise` leaves nothing of the grid.
 */
export async function spoilt(page, csv, faults) {
  const bytes = readFileSync(picture("whole", csv)).toString("base64");
  const url = await page.evaluate(paint, { bytes, margin: MARGIN, ...faults });
  const buffer = Buffer.from(url.split(",")[1], "base64");
  return { name: "spoilt.png", mimeType: "image/png", buffer };
}

async function paint({ bytes, margin, blots = [], kept = 1, noise = false }) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${bytes}` });
  await image.decode();
  const side = 600;
  const height = (side * image.height) / image.width;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: side,
    height: height * kept,
  });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, side, height);
  const disc = (x, y, radius, colour) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  const cell = (side * (1 - 2 * margin)) / 9;
  for (const [row, column, radius] of blots) {
    disc(
      side * margin + column * cell,
      height - side * margin - (9 - row) * cell,
      radius * cell,
      "white",
    );
  }
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let i = 0; noise && i < 3000; i++) {
    disc(random() * side, random() * height, 30 * random(), `hsl(${360 * random()} 50% 50%)`);
  }
  return canvas.toDataURL();
}
