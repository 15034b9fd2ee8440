import { Component, type ReactNode } from 'react'
import type { Settings } from '../settings/settings.js'

interface MishapProps {
  /** Other settings are another try. */
  settings: Settings
  children: ReactNode
}

interface MishapState {
  settings: Settings
  message: string | null
}

/** Keeps the page, and so the way to reset it, when the scene throws. Saved settings would bring the error back on each visit. */
export class Mishap extends Component<MishapProps, MishapState> {
  override state: MishapState = { settings: this.props.settings, message: null }

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: error instanceof Error ? error.message : String(error) }
  }

  static getDerivedStateFromProps({ settings }: MishapProps, state: MishapState): MishapState | null {
    return settings === state.settings ? null : { settings, message: null }
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children
    return (
      <div className="loading" role="alert">
        <h1>Cut!</h1>
        <p>{this.state.message}</p>
        <p>Change a setting to try again.</p>
      </div>
    )
  }
}
