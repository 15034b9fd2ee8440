import type { Appearance } from '../appearance.js'
import { CAST_HEIGHT } from '../skeleton.js'
import { addArm } from './arm.js'
import { addBeard } from './beard.js'
import { addNeck } from './collar.js'
import { addEye, addFreckles, addGlints, addMouth } from './face.js'
import { addGlasses } from './glasses.js'
import { addHair, coverOf, styleOf } from './hair.js'
import { addHand } from './hand.js'
import { addHat } from './hat.js'
import { addEar, addHead, addNose } from './head.js'
import { addLeg } from './leg.js'
import { Sculpt, type Triangle } from './sculpt.js'
import { projectorOnto } from './shapes.js'
import { addShoe } from './shoe.js'
import { Skull } from './skull.js'
import { addTiedHair } from './tiedHair.js'
import { addTorso } from './torso.js'
import { addPairedTrim, addSingleTrim } from './trim.js'

/** The head and all on it are modelled at one size, then enlarged about the crown. */
const HEAD_SCALE = 1.08

function sculptBody(look: Appearance): Triangle[] {
  const sculpt = new Sculpt()
  const torso = addTorso(sculpt, look)
  const onto = projectorOnto(sculpt.triangles)
  addNeck(sculpt, look, torso.rows[0])
  addHand(sculpt, look, addArm(sculpt, look, torso.armHole))
  addLeg(sculpt, look, torso)
  addShoe(sculpt, look)
  addPairedTrim(sculpt, look, torso, onto)
  sculpt.mirror()
  addSingleTrim(sculpt, look, torso, onto)
  return sculpt.triangles
}

function sculptHead(look: Appearance): Triangle[] {
  const sculpt = new Sculpt()
  const skull = new Skull(look)
  addHead(sculpt, skull, coverOf(look))
  const onto = projectorOnto(sculpt.triangles)
  if (styleOf(look)?.kind !== 'hanging') addEar(sculpt, skull)
  addNose(sculpt, skull, look)
  addEye(sculpt, look, onto)
  addMouth(sculpt, look, onto)
  addFreckles(sculpt, look, onto)
  addBeard(sculpt, skull, look, onto)
  addGlasses(sculpt, skull, look)
  sculpt.mirror()
  addGlints(sculpt, look, onto)
  addHair(sculpt, skull, look)
  addTiedHair(sculpt, skull, look)
  addHat(sculpt, skull, look)
  sculpt.scale(HEAD_SCALE, CAST_HEIGHT)
  return sculpt.triangles
}

/** A whole person. Each part is made as its right half and mirrored, and then gains what is not symmetric. */
export const sculptFigure = (look: Appearance): Triangle[] => [...sculptBody(look), ...sculptHead(look)]
