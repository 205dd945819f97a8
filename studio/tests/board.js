// Pointer moves on the grid. `scope` is a page, or a locator that holds one board.

const pageOf = (scope) => (scope.mouse ? scope : scope.page());

export const cell = (scope, name) => scope.locator(`[data-cell="${name}"]`);

/** A cell's centre on the screen, moved right and down by so many cells. */
export async function cellPoint(scope, name, right = 0, down = 0) {
  // In Set a new picture may replace the cell between finding it and measuring it.
  let box = null;
  while (!box) box = await cell(scope, name).boundingBox();
  const { x, y, width, height } = box;
  return { x: x + width * (0.5 + right), y: y + height * (0.5 + down) };
}

export async function clickCell(scope, name, options) {
  const { x, y } = await cellPoint(scope, name);
  await pageOf(scope).mouse.click(x, y, options);
}

/** Each stop is a cell's name, or `[name, right, down]` as for `cellPoint`. */
export async function dragCells(scope, stops, options) {
  const { mouse } = pageOf(scope);
  const points = await Promise.all(stops.map((stop) => cellPoint(scope, ...[stop].flat())));
  for (const [index, { x, y }] of points.entries()) {
    await mouse.move(x, y);
    if (index === 0) await mouse.down(options);
  }
  await mouse.up(options);
}

/** A stop at a cell, an edge or a corner, such as r1.5c2. */
export function stopAt(place) {
  const [row, column] = place.slice(1).split("c").map(Number);
  const [top, left] = [row, column].map((line) => Math.max(1, Math.floor(line)));
  return [`r${top}c${left}`, column - left, row - top];
}

export const dragThrough = (scope, places, options) => dragCells(scope, places.map(stopAt), options);
