// Small working rules for a newcomer to change into their own.

/** `NAME` stands for the rule's name. */
export const STARTERS = [
  {
    title: "On a cell",
    text: `## Exactly one orthogonal neighbour of a diamond holds a larger digit.
rule NAME(at: Cell) {
  let larger = count(digit(c) > digit(at) for c in neighbours(at))
  require larger == 1 else "{at} has {larger} larger neighbours"
  draw diamond(at)
}`,
  },
  {
    title: "Between two cells",
    text: `## A diamond joins an odd and an even digit.
rule NAME(a: Cell, b: Cell) {
  expect adjacent(a, b) else "{a} and {b} are not neighbours"
  require (digit(a) + digit(b)) % 2 == 1
    else "{a} and {b} are both odd or both even"
  draw diamond([a, b], size: 30, fill: "orange")
}`,
  },
  {
    title: "Along a line",
    text: `## Neighbours on an orange line differ by at most 2.
rule NAME(line: [Cell]) {
  for a, b in pairs(line) {
    require abs(digit(a) - digit(b)) <= 2
      else "{a} and {b} differ by more than 2"
  }
  draw line(line, colour: "orange")
}`,
  },
  {
    title: "In a cage, with a number",
    text: `## The digits in a cage multiply to the number in its corner.
rule NAME(cells: [Cell], total: Int) {
  let found = product(digit(c) for c in cells)
  require found == total
    else "{cells} multiply to {found}, not {total}"
  draw outline(cells), corner_text(sorted(cells).first, total)
}`,
  },
  {
    title: "Along an arrow",
    text: `## Somewhere ahead of an arrow lies the digit that is one more than its own.
rule NAME(at: Cell, toward: Direction) {
  let wanted = digit(at) + 1
  require any(digit(c) == wanted for c in ray(at, toward))
    else "the arrow in {at} points at no {wanted}"
  draw arrow(at, toward)
}`,
  },
  {
    title: "Outside the grid",
    text: `## A number outside the grid is the total of the first two digits that it sees.
rule NAME(start: Cell, toward: Direction, total: Int) {
  let found = digit(start) + digit(ray(start, toward).first)
  require found == total
    else "the two digits from {start} add up to {found}, not {total}"
  let back = direction(-down_by(toward), -right_by(toward))
  draw outside_text(start, back, total)
}`,
  },
  {
    title: "Everywhere",
    text: `## Orthogonal neighbours never add up to 10.
rule NAME() {
  for a in cells {
    for b in neighbours(a) {
      require digit(a) + digit(b) != 10 else "{a} and {b} add up to 10"
    }
  }
}`,
  },
];
