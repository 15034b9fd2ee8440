import { defineConfig } from 'vite'
import { alias } from '../scripts/entries.mjs'

export default defineConfig({ resolve: { alias }, build: { chunkSizeWarningLimit: 4000 } })
