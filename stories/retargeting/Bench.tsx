import { retarget, type Retargeted } from 'backlot'
import { useMemo, useState, type ReactElement } from 'react'
import { DropZone } from '../support/DropZone.js'
import { Panel } from '../support/Panel.js'
import { messageOf, Problems, reveal } from '../support/Problems.js'
import { Controls } from './Controls.js'
import { Pair, type Playback } from './Pair.js'
import { Report } from './Report.js'
import type { Selection } from './selection.js'
import { useWorkbench } from './useWorkbench.js'
import './bench.css'

function attempt({ take, source, model }: Selection): { result: Retargeted | null; refusal?: string } {
  try {
    return { result: retarget(take.clip, source.rig, model.rig) }
  } catch (error) {
    return { result: null, refusal: messageOf(error) }
  }
}

/** Two figures, and the panel that chooses what they play. */
export function Bench(): ReactElement {
  const { selection, select, reading, problems, open, complain, dismiss } = useWorkbench()
  const [playback, setPlayback] = useState<Playback>({ footLock: true, rootMotion: false, slow: false })
  const { result, refusal } = useMemo(() => attempt(selection), [selection])
  return (
    <>
      <Pair selection={selection} fits={result !== null} onError={complain} {...playback} />
      <Panel title="Any clip on any character">
        <DropZone title="Drop models and clips" onFiles={open} onError={complain}>
          <span role="status">
            {reading > 0 ? 'Reading…' : 'GLB, FBX, VRM, BVH, or glTF with its side files. Nothing is uploaded.'}
          </span>
        </DropZone>
        <Problems messages={problems} onDismiss={dismiss} />
        <Controls selection={selection} select={select} playback={playback} onPlayback={setPlayback} />
        {refusal && (
          <p ref={reveal} role="alert" className="problem">
            {refusal}
          </p>
        )}
        <Report selection={selection} result={result} />
      </Panel>
    </>
  )
}
