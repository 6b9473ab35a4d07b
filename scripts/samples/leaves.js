// Drawings of spotted leaves on paper, with the uneven light, shadows and grain of a photo. A pixel is 0.2 mm.
import { createCanvas } from '@napi-rs/canvas';
import { draws } from './draws.js';

export const SIZE = [640, 420];
const [WIDTH, HEIGHT] = SIZE;
/** How many each leaf has. */
export const LESIONS = [14, 3, 8, 22, 30];
const { uniform, normal, skewed } = draws(11);

const between = (low, high) => low + (high - low) * uniform();

/** Half the width of a leaf, from its base at -1 to its tip at 1. */
const breadthAt = (along) => Math.sin(Math.PI * ((along + 1) / 2) ** 0.8);

function outline(pen, { length, breadth }) {
  pen.beginPath();
  for (let step = -100; step <= 100; step++) {
    const along = 1 - Math.abs(step) / 50;
    pen.lineTo(along * length, Math.sign(step) * breadth * breadthAt(along));
  }
}

function blot(pen, { x, y, radius, phase }) {
  pen.beginPath();
  for (let angle = 0; angle < 2 * Math.PI; angle += 0.1) {
    const reach = radius * (1 + 0.12 * Math.sin(2 * angle + phase) + 0.07 * Math.sin(3 * angle - phase));
    pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
  }
}

function lesionsOn({ length, breadth }, count) {
  const lesions = [];
  while (lesions.length < count) {
    const [along, radius] = [between(-0.8, 0.7), skewed(11, 0.3)];
    const [x, y] = [along * length, between(-1, 1) * (breadth * breadthAt(along) - 2 * radius)];
    const isClear = lesions.every((other) => Math.hypot(other.x - x, other.y - y) > 1.2 * (other.radius + radius) + 8);
    if (isClear) lesions.push({ x, y, radius, phase: between(0, 6) });
  }
  return lesions;
}

function shaded(gradient, ...colors) {
  colors.forEach((color, k) => gradient.addColorStop(k / (colors.length - 1), color));
  return gradient;
}

function drawVeins(pen, { length, breadth }) {
  pen.strokeStyle = '#b5cf7a88';
  pen.lineWidth = 3;
  pen.beginPath();
  pen.moveTo(-length, 0);
  pen.lineTo(length, 0);
  pen.stroke();
  pen.lineWidth = 1.2;
  for (let x = -0.9 * length; x < 0.7 * length; x += length / 5)
    for (const side of [-1, 1]) {
      pen.moveTo(x, 0);
      pen.quadraticCurveTo(x + 30, 0.6 * side * breadth, x + 120, side * breadth);
    }
  pen.stroke();
}

function addGrain(pen) {
  const image = pen.getImageData(0, 0, WIDTH, HEIGHT);
  for (let at = 0; at < image.data.length; at += 4) {
    const grain = normal(0, 3);
    for (let band = 0; band < 3; band++) image.data[at + band] += grain;
  }
  pen.putImageData(image, 0, 0);
}

function leafWith(count) {
  const leaf = { length: between(255, 285), breadth: between(125, 150) };
  const lesions = lesionsOn(leaf, count);
  const canvas = createCanvas(WIDTH, HEIGHT);
  const pen = canvas.getContext('2d');
  pen.fillStyle = shaded(pen.createLinearGradient(0, 0, WIDTH, HEIGHT), '#f1efe9', '#d9d6ce');
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.translate(WIDTH / 2, HEIGHT / 2);
  pen.rotate(between(-0.2, 0.2));
  outline(pen, leaf);
  pen.fillStyle = shaded(pen.createLinearGradient(0, -leaf.breadth, 0, leaf.breadth), '#6a9c45', '#4b8236', '#36692d');
  Object.assign(pen, { shadowColor: '#0006', shadowBlur: 14, shadowOffsetX: 5, shadowOffsetY: 8 });
  pen.fill();
  pen.shadowColor = 'transparent';
  pen.clip();
  drawVeins(pen, leaf);
  for (const lesion of lesions) {
    const { x, y, radius } = lesion;
    blot(pen, lesion);
    pen.fillStyle = shaded(pen.createRadialGradient(x, y, 0, x, y, 1.1 * radius), '#b08d5c', '#7d5630', '#5a3a20');
    pen.fill();
  }
  addGrain(pen);
  return canvas.toBuffer('image/jpeg', 85);
}

export const drawLeaves = () => LESIONS.map(leafWith);
