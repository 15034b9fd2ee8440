import { PLAYER_ACTIONS, useActions } from 'backlot'
import { useState, type ReactElement } from 'react'
import { DropZone } from '../support/DropZone.js'
import { messageOf, Problems } from '../support/Problems.js'

export function SavedBindings(): ReactElement {
  const { bindings } = useActions(PLAYER_ACTIONS)
  const [problems, setProblems] = useState<string[]>([])
  const fail = (error: unknown): void => setProblems([messageOf(error)])

  const save = (): void => {
    const href = `data:application/json,${encodeURIComponent(bindings.save())}`
    Object.assign(document.createElement('a'), { href, download: 'bindings.json' }).click()
  }
  const load = async (file: File): Promise<void> => {
    bindings.load(await file.text())
    setProblems([])
  }

  return (
    <>
      <h2>Save and load</h2>
      <p className="lamps">
        <button className="cap" onClick={save}>
          Save bindings.json
        </button>
        <button className="cap" onClick={() => bindings.reset()}>
          Reset all
        </button>
      </p>
      <DropZone title="Drop saved bindings" onFiles={([file]) => file && void load(file).catch(fail)} onError={fail}>
        A bad file changes nothing
      </DropZone>
      <Problems messages={problems} onDismiss={() => setProblems([])} />
    </>
  )
}
