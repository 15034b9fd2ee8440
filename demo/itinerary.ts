import { DEFAULT_GRAMMAR, type Grammar, type Itinerary } from 'backlot'

/** Its shots are of things that the town and the gig name, so it holds for any seed. */
// prettier-ignore
export const ITINERARY: Itinerary = {
  version: 1,
  beats: [
    // Dawn, and the way into town.
    { location: 'town', duration: 9, hour: [5.05, 5.5], weather: { state: 'clear', transition: 0 }, threat: 0,
      shot: { kind: 'approach', subject: 'gate', distance: [150, 112], height: [0.9, 1.9], offset: [0, -0.1] },
      cues: [{ at: 2, event: { kind: 'gust' } }] },
    { duration: 13, hour: [6.3, 8],
      shot: { kind: 'approach', subject: 'gate', distance: [50, -55], height: [1.8, 3.2] } },
    { duration: 7, hour: [9, 11],
      shot: { kind: 'crane', subject: 'square', distance: [15, 12], height: [-1, 1.2], offset: [0, 0.05] } },
    { duration: 6, hour: [17, 17.7],
      shot: { kind: 'orbit', subject: 'square', distance: 85, height: 52, offset: [0, -0.45] } },

    // Rain, and nightfall.
    { duration: 7, hour: [18, 18.8], weather: { state: 'rain', intensity: 0.75, transition: 3 },
      shot: { kind: 'approach', subject: 'gate', distance: [-120, -95], height: [3, 2] } },
    { duration: 8, hour: [19.2, 20.2],
      shot: { kind: 'dolly', subject: 'door', distance: [30, 20], height: 0.9 } },

    // The pub.
    { duration: 13, hour: 21, weather: { state: 'overcast', transition: 5 },
      shot: { kind: 'approach', subject: 'stage', height: [2.7, 2.3], offset: [0, 0.15], fov: 55 } },
    { duration: 4, hour: 22, weather: 'clear',
      shot: { kind: 'orbit', subject: 'guitar', distance: 1.9, height: 0.1 } },
    { duration: 4, hour: 22,
      shot: { kind: 'dolly', subject: 'singer', distance: [1.8, 1.4], height: [0.55, 0.35] } },
    { duration: 7, hour: 23,
      shot: { kind: 'crane', subject: 'square', distance: [17, 60], height: [1, 36], offset: [0, -0.62] } },

    // The warp, and the chase.
    { location: 'city', act: 'calm', duration: 3 },
    { act: 'pursuit', duration: 12, threat: 0.3, speed: 1.3 },
    { act: 'climax', duration: 12, threat: 0.5, speed: 1.6, cues: [{ at: 6, manoeuvre: { kind: 'roll' } }] },
    { act: 'relief', duration: 7, threat: 0, speed: 0.7, shot: { kind: 'orbit', subject: 'spire' } },

    // Another morning.
    { location: 'town', act: 'calm', duration: 6, hour: [5.3, 5.6], threat: 0 },
  ],
  end: 'compose',
}

const { calm } = DEFAULT_GRAMMAR.acts

/** What the film goes on by, without end. */
export const GRAMMAR: Grammar = {
  ...DEFAULT_GRAMMAR,
  acts: { ...DEFAULT_GRAMMAR.acts, calm: { ...calm, weather: { clear: 7, rain: 2, snow: 1 } } },
}
