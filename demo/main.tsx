import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './App.js'
import './page/page.css'
import { createSettingsStore } from './settings/store.js'

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App store={createSettingsStore(window)} />
  </StrictMode>,
)
