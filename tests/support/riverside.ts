const box = (west, north, east, south) => [
  [west, north],
  [east, north],
  [east, south],
  [west, south],
]

/** A small town with one of everything: a crossroads at the origin, a courtyard, a park, a square, a bridge and a railway. */
export function riverside(x = 0, z = 0) {
  const moved = (spots) => spots.map((spot) => [spot[0] + x, spot[1] + z])
  const road = (from, to) => ({ from, to, width: 8, pavement: [3, 3] })
  return {
    version: 1,
    nodes: moved([
      [0, 0],
      [-60, 0],
      [90, 0],
      [0, -60],
      [0, 60],
      [-70, -45],
      [30, -45],
      [-30, 7],
      [-30, 40],
    ]),
    streets: [
      road(0, 1),
      road(0, 2),
      road(0, 3),
      road(0, 4),
      { from: 5, to: 6, kind: 'rail' },
      { from: 7, to: 8, kind: 'path', width: 3 },
    ],
    buildings: [{ outline: moved(box(8, -38, 38, -8)), holes: [moved(box(17, -29, 29, -17))], height: 10 }],
    areas: [
      { kind: 'park', outline: moved(box(-55, 7, -7, 45)) },
      { kind: 'square', outline: moved(box(7, 7, 40, 40)) },
      { kind: 'water', outline: moved(box(50, -60, 70, 60)) },
    ],
    benches: [{ at: [20 + x, 12 + z], facing: 0 }],
    lamps: moved([
      [20, 4.6],
      [-20, -4.6],
    ]),
    trees: moved([
      [-15, 20],
      [30, 30],
    ]),
  }
}
