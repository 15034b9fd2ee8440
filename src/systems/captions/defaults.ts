import type { CaptionLine, CaptionSpeaker } from './options.js'

export const SPEAKERS: Readonly<Record<string, CaptionSpeaker>> = {
  Control: { color: '#ffd37a' },
  Runner: { color: '#ffb3c7' },
  Kestrel: { color: '#7fd8ff' },
  Osprey: { color: '#8ff0c0' },
  Harrier: { color: '#c5b3ff' },
}

type Said = readonly [speaker: string, text: string]

const words = ([speaker, text]: Said): CaptionLine => ({ speaker, text })

/** Each is a line, and perhaps its reply. */
const lines = (common: Partial<CaptionLine>, exchanges: readonly (readonly [Said, Said?])[]): CaptionLine[] =>
  exchanges.map(([line, reply]) => ({ ...common, ...words(line), reply: reply && words(reply) }))

// prettier-ignore
export const LINES: Readonly<Record<string, readonly CaptionLine[]>> = /* @__PURE__ */ (() => ({
  unitArrive: [
    ...lines({ when: { hostile: true } }, [
      [['Control', 'Runner, you have a drone on your tail.'], ['Runner', 'I see it.']],
      [['Control', 'New contact, closing fast from behind.'], ['Runner', 'Of course there is.']],
      [['Runner', 'Control, I have company.'], ['Control', 'Keep moving. Help is coming.']],
      [['Control', 'Drone inbound, and it is armed.'], ['Runner', 'Then send someone.']],
    ]),
    ...lines({ when: { hostile: false } }, [
      [['{unit}', 'On your wing.']],
      [['{unit}', 'Coming through.']],
      [['{unit}', 'I have eyes on it.']],
      [['{unit}', 'Right behind you.']],
      [['{unit}', 'In position.']],
      [['{unit}', 'Leave it to us.']],
    ]),
  ],
  dodge: lines({}, [
    [['Control', 'Break! Break now!']],
    [['Runner', 'That one took the paint off.']],
    [['Control', 'It is firing. Move!']],
    [['Runner', 'Too close. Far too close.']],
    [['Runner', 'Its aim is getting better.']],
  ]),
  shotHit: [
    ...lines({ chatter: true, when: { hostile: true, target: 'building' } }, [
      [['Control', 'It hit a building. Watch for debris.']],
      [['Runner', 'It is bringing the walls down on me.']],
      [['Control', 'Debris falling ahead of you.']],
    ]),
    ...lines({ chatter: true, when: { hostile: true, target: 'ground' } }, [
      [['Control', 'Rounds landing ahead of you.']],
      [['Runner', 'It is tearing up the ground.']],
    ]),
    ...lines({ chatter: true, when: { hostile: false, target: 'building' } }, [
      [['Control', '{unit}, mind the buildings.'], ['{unit}', 'It will not hold still.']],
    ]),
    ...lines({ when: { hostile: true, target: 'craft' } }, [
      [['Control', 'One of ours is hit!']],
      [['Runner', 'Your wing is on fire. Get out!']],
    ]),
    ...lines({ chatter: true, when: { hostile: false, target: 'craft' } }, [
      [['{unit}', 'Good hit. Stay on it.']],
      [['{unit}', 'It felt that one.']],
    ]),
  ],
  unitCrash: [
    ...lines({ when: { hostile: true } }, [
      [['Control', 'Drone down. Good shooting.'], ['Runner', 'I owe you all a drink.']],
      [['Runner', 'Is it gone?'], ['Control', 'In several pieces.']],
      [['Control', 'Target destroyed. Stay sharp.'], ['Runner', 'There will be more.']],
    ]),
    ...lines({ when: { hostile: false } }, [
      [['Control', '{unit} is down. I see a chute.']],
      [['Control', 'We have lost {unit}.'], ['{unit}', 'Bailed out. Finish it.']],
    ]),
  ],
}))()
