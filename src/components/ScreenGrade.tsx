import { useFeature } from '../hooks/useFeature.js'
import { useStage } from '../hooks/useStage.js'
import { GradeSystem, type GradeOptions } from '../systems/grade/grade.js'

export type ScreenGradeProps = GradeOptions

/** Grades the picture in linear light, just before tone mapping. */
export function ScreenGrade(props: ScreenGradeProps): null {
  useFeature(useStage('<ScreenGrade>'), GradeSystem, props)
  return null
}
