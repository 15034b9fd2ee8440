/** One frame, in order. The host's own frame callbacks run between `camera` and `direct`. */
export const PHASES = ['input', 'conduct', 'simulate', 'update', 'camera', 'direct', 'late', 'render', 'end'] as const

export type Phase = (typeof PHASES)[number]

/** Where the library's own work stands inside its phase. A user's tick has order 0 unless it says otherwise. */
export const ORDER = {
  /** `input` and `simulate`: before any tick can read it. */
  input: -Number.MAX_VALUE,
  /** `conduct`, `simulate` and `update`: weather, threat and envelopes are up to date before anything reads them. */
  conductor: -1000,
  /** `simulate`: the director's clocks, then the flights, then the film, whose swap is over before any location steps. */
  director: -30,
  flight: -20,
  film: -10,
  /** `simulate`: the user's ticks have moved what they move. */
  obstacles: 10,
  /** `simulate`, `update` and `late`. */
  player: 20,
  /** `simulate`: its quarry has stepped, and the crowd has yet to. */
  pursuit: 22,
  /** `simulate`: once the player has stepped. */
  crowd: 30,
  /** `simulate`: a gig opens and shuts before the crowd sees it, and takes people in after. */
  showHours: 25,
  gig: 35,
  /** `update`: before anything that moves to it. */
  music: -20,
  /** `update`: before the user's ticks, which may read where people are drawn. */
  poseCrowd: -10,
  /** `camera`: before the user's ticks, which may adjust it. */
  followCamera: -10,
  /** `camera`: just before the host's own callbacks. */
  lastCamera: 1000,
  /** `direct`: after the user's ticks, which see the scene's own pose. */
  overlay: 100,
  /** `update`: after the user's ticks have said what to play. `late`: once everything has been moved. */
  actors: 50,
  /** `late`: what rides on bones, once they are posed. */
  attachments: 60,
  /** `late`: features state their bases before those are composed. */
  bases: 100,
  /** `late`: the camera is read once every tick of the user's has moved it. */
  view: 150,
  /** `late`. */
  terrain: 200,
  /** `late`. */
  town: 250,
  /** `late`: rooms learn whether they can be seen, and then who is in them is posed. */
  rooms: 160,
  indoors: 170,
  /** `late`: once whoever writes the poses has. */
  figures: 280,
  /** `late`: after the ground that it stands on. */
  grass: 300,
  /** `late`. */
  effects: 400,
  /** `late`: once every light has been aimed. */
  localLights: 500,
  /** `render`: after the user's ticks, which may draw to targets of their own. */
  draw: 100,
  /** `end`. */
  publish: 100,
  /** `end`: after every tick that could read an edge. */
  clearInput: Number.MAX_VALUE,
} as const
