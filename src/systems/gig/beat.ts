export type Section = 'intro' | 'verse' | 'chorus' | 'rest'

/**
 * Where the music is in this frame. Bars have four beats, and sections start on a bar. The kick is on a bar's first and
 * third beats, the snare on its second and fourth, the hi-hat on every half beat, and a crash on the first beat of a
 * chorus and of each fourth bar in it.
 */
export interface Beat {
  readonly bpm: number
  /** Whole on each beat, and a multiple of 4 as a bar starts. It runs on through a rest, stops with the audio, and leaps at a seek. */
  readonly beats: number
  /** False between songs, and while the audio is paused or stalled. */
  readonly playing: boolean
  /** Counts from 0. */
  readonly song: number
  readonly section: Section
  /** The value of `beats` at which this section began. */
  readonly sectionStart: number
  /** `playing`, eased. It is 1 by a song's first beat. */
  readonly engaged: number
  /** Eased: 0 at rest, about a half in a verse, and 1 in a chorus. */
  readonly energy: number
  /** Rises to 1 as a song ends, and dies away over some seconds. */
  readonly cheer: number
}
