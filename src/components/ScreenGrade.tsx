import { useState } from 'react'
import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { GradeSystem } from '../systems/grade/grade.js'
import { gradeKey, type GradeOptions } from '../systems/grade/options.js'

export type ScreenGradeProps = GradeOptions

/** Looks, lens effects, a lookup table and your own grade, between the scene and the canvas. */
export function ScreenGrade(props: ScreenGradeProps): null {
  const [mountedWith] = useState(props)
  useFeature(useStage('<ScreenGrade>'), GradeSystem, { ...props, mountedWith }, gradeKey(props))
  return null
}
