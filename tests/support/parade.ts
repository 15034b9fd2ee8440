/** A street along X with a terrace to its north, whose doors face +Z at z = −6: a shop, a pub, a café and a home. */
export function parade(x = 0) {
  const plots = [
    ['shop', -4, 4, 'Heron Books'],
    ['pub', 4, 13],
    ['cafe', -11, -4],
    ['home', -17, -11],
  ]
  return {
    version: 1,
    nodes: [
      [x - 40, 0],
      [x + 40, 0],
    ],
    streets: [{ from: 0, to: 1, width: 6, pavement: [3, 3] }],
    buildings: plots.map(([, west, east]) => ({
      levels: 2,
      outline: [
        [x + west, -16],
        [x + east, -16],
        [x + east, -6],
        [x + west, -6],
      ],
    })),
    places: plots.map(([kind, west, east, name]) => ({
      id: `the ${kind}`,
      kind,
      name,
      door: [x + (west + east) / 2, -6],
      facing: Math.PI,
      frontage: kind === 'home' ? 0 : east - west - 1,
    })),
  }
}
