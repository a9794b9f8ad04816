// A slow reference implementation of the rules, on a grid of tile texts. It shares no code with the engine.
import { area, shift, swap, union } from './helpers.ts';

const cellsOf = (grid) => area([0, 0], [grid.length - 1, grid[0].length - 1]);
const holds = (cells, [row, column]) => cells.some((cell) => cell[0] === row && cell[1] === column);

function runsOf(grid, colour) {
  const fits = (row, column) => [colour, '*'].includes(grid[row]?.[column]?.[0]);
  const runs = [];
  for (const [row, column] of cellsOf(grid)) {
    for (const [down, right] of [
      [0, 1],
      [1, 0],
    ]) {
      if (fits(row - down, column - right)) continue;
      const run = [];
      for (let r = row, c = column; fits(r, c); r += down, c += right) run.push([r, c]);
      if (run.length >= 3 && run.some(([r, c]) => grid[r][c] !== '*')) runs.push(run);
    }
  }
  return runs;
}

function shapeOf(runs, cells) {
  if (runs.length === 1) return 'line';
  const crossing = cells.find((cell) => runs.filter((run) => holds(run, cell)).length === 2);
  const ended = runs.filter((run) => holds([run[0], run.at(-1)], crossing)).length;
  return { 2: 'L', 1: 'T', 0: 'plus' }[ended];
}

export function slowMatches(grid) {
  const found = [...'RGBYPO'].flatMap((colour) => {
    let groups = [];
    for (const run of runsOf(grid, colour)) {
      const crossed = groups.filter((group) => run.some((cell) => holds(group.flat(), cell)));
      groups = [...groups.filter((group) => !crossed.includes(group)), [...crossed.flat(), run]];
    }
    return groups.map((runs) => {
      const cells = union(...runs);
      return { colour, cells, count: Math.min(cells.length, 5), shape: shapeOf(runs, cells) };
    });
  });
  return found.sort(({ cells: [a] }, { cells: [b] }) => a[0] - b[0] || a[1] - b[1]);
}

function anyMatch(grid) {
  const isRun = (tiles) => /^\**([A-Z])(\1|\*)*$/.test(tiles.map((tile) => tile?.[0] ?? '.').join(''));
  return cellsOf(grid).some(
    ([r, c]) => isRun([0, 1, 2].map((i) => grid[r][c + i])) || isRun([0, 1, 2].map((i) => grid[r + i]?.[c])),
  );
}

export function everySwap(grid) {
  return cellsOf(grid)
    .flatMap(([r, c]) => [swap([r, c], [r, c + 1]), swap([r, c], [r + 1, c])])
    .filter(({ to }) => grid[to[0]]?.[to[1]]);
}

export function slowSwaps(grid) {
  return everySwap(grid).filter(({ from, to }) => {
    const pair = [grid[from[0]][from[1]], grid[to[0]][to[1]]];
    if (pair.some((tile) => tile.includes('~'))) return false;
    if (pair.includes('@') || pair.every((tile) => /[-|#]/.test(tile))) return true;
    const after = grid.map((row) => [...row]);
    [after[to[0]][to[1]], after[from[0]][from[1]]] = pair;
    return anyMatch(after);
  });
}

export function everyShift(grid) {
  const [rows, columns] = [grid.length, grid[0].length];
  return [
    ...area([0, 1], [rows - 1, columns - 1]).map(([index, offset]) => shift('row', index, offset)),
    ...area([0, 1], [columns - 1, rows - 1]).map(([index, offset]) => shift('column', index, offset)),
  ];
}

export function slowShifts(grid) {
  return everyShift(grid).filter(({ axis, index, offset }) =>
    anyMatch(
      grid.map((tiles, row) =>
        tiles.map((tile, column) => {
          if (axis === 'row') return row === index ? tiles.at(column - offset) : tile;
          return column === index ? grid.at(row - offset)[column] : tile;
        }),
      ),
    ),
  );
}
